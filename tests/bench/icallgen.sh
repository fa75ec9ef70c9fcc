#!/usr/bin/env bash
# Usage: tests/bench/icallgen.sh BUILD-FOLDER
# Times icallgen beside monodis, then shows how generation and dispatch grow with the input.
set -euo pipefail

icallgen=$(realpath "${1:?give the build folder}")/bin/icallgen
mscorlib=/usr/lib/mono/4.5/mscorlib.dll
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

hyperfine --shell=none --warmup 5 --runs 50 --export-json times.json \
    --command-name icallgen "'$icallgen' $mscorlib" \
    --command-name 'icallgen --list' "'$icallgen' --list $mscorlib" \
    --command-name 'monodis --method' "monodis --method $mscorlib"
jq -r '[.results[] | .user + .system] | "icallgen takes \(.[0] / .[2] * 1000 | round / 1000) of the processor time of monodis"' times.json
/usr/bin/time --format 'icallgen: %M KiB' "$icallgen" $mscorlib >/dev/null
/usr/bin/time --format 'monodis: %M KiB' monodis --method $mscorlib >/dev/null

cat >dispatch.c <<'END'
#include "many.c"
#include <stdio.h>
#include <time.h>
int main(void)
{
    enum { COUNT = 50000000 };
    const clr_icall_table *volatile table = &Many_icalls;
    const clock_t start = clock();
    long found = 0;

    /* 256 rows, spread over the whole table. */
    for (uint32_t i = 0; i < COUNT; i++) {
        found += table->function_of_slot(table->slot_of_row(1 + i % 256 * (ROWS / 256))) != 0;
    }
    printf("  row to function: %.1f ns (%ld found)\n", 1e9 * (clock() - start) / CLOCKS_PER_SEC / COUNT, found);
}
END
for count in 1000 10000 100000; do
    {
        echo 'using System.Runtime.CompilerServices;'
        for ((type = 0; type < count / 100; type++)); do
            echo "static class C$type {"
            seq -f '[MethodImpl(MethodImplOptions.InternalCall)] static extern int F%.0f(int a, string b);' 100
            echo '}'
        done
    } >Many.cs
    mcs -target:library Many.cs
    echo "$count internal calls"
    hyperfine --shell=none --warmup 2 --runs 10 "'$icallgen' Many.dll" 2>/dev/null | grep Time
    "$icallgen" Many.dll -o many.c
    "$icallgen" Many.dll --list | awk '{ print ".globl " $2 "\n" $2 ": nop" }' >natives.s
    clang -O2 -DROWS="$count" -Wa,--noexecstack -o dispatch dispatch.c natives.s
    ./dispatch
done
