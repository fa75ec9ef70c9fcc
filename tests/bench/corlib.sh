#!/usr/bin/env bash
# Usage: corlib.sh [BUILD_FOLDER]. Times mcs.exe compiling corlib, under Mono and on clrrun.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
build=${1:-$root/build/release}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for _ in {1..8}; do
    for engine in mono "$build/bin/clrrun"; do
        TIMEFORMAT="${engine##*/} %U %S"
        time "$engine" /usr/lib/mono/4.5/mcs.exe -noconfig -nostdlib -unsafe "@$root/corlib/options.rsp" \
            -target:library "-out:$work/corlib.dll" "-recurse:$root/corlib/*.cs" "$build"/corlib/shared/*.cs
    done
done 2>"$work/times"
awk '{ total[$1] += $2 + $3; runs[$1]++ }
     END { for (name in total) printf "%s: %.2f s of processor time\n", name, total[name] / runs[name] }' "$work/times"
