# Draws the worst of each hundred frames. The files RUNTIME.200MB have the time of each frame.

set terminal svg size 1000,380 font "sans-serif,13" noenhanced background "white"
set title "The worst of each 100 frames, with 200 MB alive"
set xlabel "frame"
set ylabel "milliseconds"
set logscale y
set yrange [0.1:1000]
set key top right horizontal
set border 3 linecolor "#666666"
set grid ytics linetype 1 linecolor "#dddddd"
set tics nomirror

worst(runtime) = "< awk '$1 > most { most = $1 } NR % 100 == 0 { print NR, most; most = 0 }' " . runtime . ".200MB"
plot worst("clrrun") with lines linewidth 2 linecolor "#0b5cad" title "clrkit", \
     worst("dotnet") with lines linecolor "#8c8c8c" title ".NET 10", \
     worst("mono") with lines linecolor "#e69f00" title "Mono", \
     2 with lines dashtype 2 linecolor "#666666" title "2 ms"
