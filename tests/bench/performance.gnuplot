# Usage: gnuplot -c performance.gnuplot FIGURES > CHART.svg
# FIGURES has the columns of engine.sh's table, with "|" between them. .NET's, the 7th, may be absent.

set terminal svg size 1000,620 font "sans-serif,13" noenhanced background "white"
set datafile separator "|"
stats ARG1 using 2 skip 1 nooutput

set style data histograms
set style histogram clustered gap 1.5
set style fill solid noborder
set key top left reverse Left horizontal samplen 1.5 autotitle columnhead
set border 3 linecolor "#666666"
set grid ytics linetype 1 linecolor "#dddddd"
set xtics scale 0 nomirror
set ytics nomirror
set xrange [-0.6:STATS_records - 0.4]
set yrange [0:*]
set offsets 0, 0, graph 0.08, 0
set lmargin 11
set ylabel "milliseconds"

# clrkit is blue throughout.
set linetype 2 linecolor "#0b5cad"
set linetype 3 linecolor "#e69f00"
set linetype 4 linecolor "#74b4e8"
set linetype 5 linecolor "#0b5cad"
set linetype 6 linecolor "#e69f00"
set linetype 7 linecolor "#8c8c8c"

set multiplot layout 2,1
set title "Compiled code (shorter is faster; clrkit is blue)"
plot for [field in STATS_columns >= 7 ? "2 4 3 7" : "2 4 3"] ARG1 using int(field):xtic(1) linetype int(field)
set title "Interpreters"
plot for [field = 5:6] ARG1 using field:xtic(1) linetype field
unset multiplot
