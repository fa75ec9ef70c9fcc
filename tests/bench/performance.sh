#!/usr/bin/env bash
# Usage: tests/bench/performance.sh BUILD-FOLDER [RUNS [PROGRAM...]]
#        tests/bench/performance.sh --chart
# Puts the table that engine.sh prints into docs/performance.md, and draws it as docs/performance.svg.
# With --chart, it only draws the table that the page has.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
docs=$here/../../docs
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
gnuplot --version >/dev/null # Its absence should show before the long part.

declare -r table='/^| Program |/,/^| geometric mean/'
if [[ ${1:?give the build folder, or --chart} != --chart ]]; then
    "$here/engine.sh" "$@" | tee "$work/table"
    sed -i -e "/^| geometric mean/r $work/table" -e "${table}d" "$docs/performance.md"
fi

sed -n "${table}p" "$docs/performance.md" | sed '2d; $d; s/ *| */|/g; s/^|//; s/|$//' >"$work/figures"
gnuplot -c "$here/performance.gnuplot" "$work/figures" >"$work/chart"
cp "$work/chart" "$docs/performance.svg"
