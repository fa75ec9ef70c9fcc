#!/usr/bin/env bash
# Usage: tests/bench/engine.sh BUILD-FOLDER [RUNS [PROGRAM...]]
# Times whole processes on each back end beside Mono and, if it is on PATH, .NET. Prints a table of
# the best of RUNS (one, for an interpreter), in milliseconds, and checks that all of them
# print the same.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
PATH=$(realpath "${1:?give the build folder}")/bin:$PATH
runs=${2:-5}
declare -a programs=("${@:3}")
if ((${#programs[@]} == 0)); then
    mapfile -t programs < <(basename -s .cs "$here"/programs/*.cs)
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1

declare -a names=(JIT Mono image interpreter 'mono --interp')
declare -a commands=('clrrun --no-native-images' mono clrrun 'clrrun --no-native-images --interpret' 'mono --interp')
if command -v dotnet >/dev/null; then
    names+=(.NET) commands+=(dotnet)
fi

# milliseconds COMMAND...
milliseconds() {
    local -i start=${EPOCHREALTIME/[.,]/}
    "$@" >actual
    echo $(((${EPOCHREALTIME/[.,]/} - start) / 1000))
}

# The runtimes take turns, so that a busy moment does not fall on one alone.
measure() {
    local -a best=() command=()
    local -i run index time
    mono "$1.exe" >expected
    for ((run = 0; run < runs; run++)); do
        for index in "${!commands[@]}"; do
            read -ra command <<<"${commands[index]}"
            if ((run > 0)) && [[ ${commands[index]} == *interp* ]]; then
                continue
            fi
            time=$(milliseconds "${command[@]}" "$1.exe")
            cmp -s expected actual || { echo "$1: ${names[index]} printed something else" >&2 && exit 1; }
            best[index]=$((run == 0 || time < ${best[index]:-0} ? time : best[index]))
        done
    done
    echo "$1" "${best[@]}"
}

for program in "${programs[@]}"; do
    mcs -optimize+ "-out:$program.exe" "$here/programs/$program.cs"
    clrngen install "$program.exe" -o "$program.exe.ni.so"
    echo '{"runtimeOptions":{"framework":{"name":"Microsoft.NETCore.App","version":"10.0.0"}}}' \
        >"$program.runtimeconfig.json"
    measure "$program"
done | awk -v header="$(printf ' %s |' "${names[@]}")" '
    NR == 1 { print "| Program |" header; printf "|---|"; for (i = 2; i <= NF; i++) printf "--:|"; print "" }
    {
        printf "| %s |", $1
        for (i = 2; i <= NF; i++) { printf " %d |", $i; sum[i] += log($i / $3) }
        print ""; fflush(); columns = NF
    }
    END {
        printf "| geometric mean, Mono = 1 |"
        for (i = 2; i <= columns; i++) printf " %.2f |", exp(sum[i] / NR)
        print ""
    }'
