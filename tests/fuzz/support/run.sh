#!/usr/bin/env bash
# Usage: run.sh SECONDS [TARGET]...
# Fuzzes each target, or all, for that long, on one core. See docs/fuzzing.md.
set -euo pipefail
declare -i seconds=${1:?usage: run.sh SECONDS [TARGET]...} status=0
declare -a targets=("${@:2}")
CLRKIT_SOURCE=$(cd "$(dirname "$0")/../../.." && pwd)
export CLRKIT_SOURCE CLRKIT_BUILD=$CLRKIT_SOURCE/build/fuzz
export CLRKIT_WORK=$CLRKIT_BUILD/work

if ((${#targets[@]} == 0)); then
    mapfile -t targets < <(basename -s .c "$CLRKIT_SOURCE"/tests/fuzz/targets/*.c)
fi
bash "$CLRKIT_SOURCE/tests/fuzz/support/seeds.sh"
cd "$CLRKIT_WORK"
for name in "${targets[@]}"; do
    results=$CLRKIT_BUILD/results/$name
    mkdir -p "$results/corpus"
    if "$CLRKIT_BUILD/tests/fuzz/fuzz_$name" "-max_total_time=$seconds" -timeout=10 -close_fd_mask=3 \
        "-artifact_prefix=$results/" "$results/corpus" "seeds/$name" 2>"$results/log"; then
        echo "$name: $(tail -n 1 "$results/log")"
    else
        echo "$name: FAILED; see $results/log"
        status=1
    fi
done
exit "$status"
