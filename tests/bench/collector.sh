#!/usr/bin/env bash
# Usage: tests/bench/collector.sh BUILD-FOLDER [RUNS]
# Runs collector/frames.cs on clrrun, .NET and Mono, and puts the table and the chart into
# docs/collector.md and docs/collector.svg. Each figure is the median of the runs.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
docs=$here/../../docs
PATH=$(realpath "${1:?give the build folder}")/bin:$PATH
declare -ri runs=${2:-3}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
gnuplot --version >/dev/null # Its absence should show before the long part.

mcs -optimize+ -warn:0 -out:frames.exe "$here/collector/frames.cs"
echo '{"runtimeOptions":{"framework":{"name":"Microsoft.NETCore.App","version":"10.0.0"}}}' >frames.runtimeconfig.json
declare -ra runtimes=(clrrun dotnet mono)

# medians FIELD: prints that field's median for each runtime.
medians() {
    local runtime
    for runtime in "${runtimes[@]}"; do
        cut -d' ' "-f$1" "$runtime.figures" | sort -n | sed -n "$(((runs + 1) / 2))p"
    done | paste -sd/ | sed 's|/| / |g'
}

{
    echo "| Work | Worst frame, ms | Processor time, ms | Peak memory, MB |"
    echo "|---|--:|--:|--:|"
    for name in 200MB 1GB array list trees garbage; do
        rm -f ./*.figures
        for ((run = 0; run < runs; run++)); do
            for runtime in "${runtimes[@]}"; do
                "$runtime" frames.exe "$name" "$runtime.$name" >>"$runtime.figures"
            done
        done
        worst=$(medians 1)
        [[ $name != trees && $name != garbage ]] || worst=
        echo "| \`$name\` | $worst | $(medians 2) | $(medians 3) |"
    done
} | tee table

sed -i -e '/^| `garbage` | *|/r table' -e '/^| Work | Worst/,/^| `garbage` | *|/d' "$docs/collector.md"
gnuplot "$here/collector/frames.gnuplot" >chart
cp chart "$docs/collector.svg"
