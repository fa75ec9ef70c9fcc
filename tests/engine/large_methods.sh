#!/usr/bin/env bash
# The compiler needs memory in proportion to the size of a method.
# shellcheck source=tests/support/test.sh
source "$CLRKIT_SOURCE/tests/support/test.sh"

{
    echo 'class Program { static void Main(string[] args) { int sum = args.Length;'
    seq 10000 | sed 's/.*/for (int i& = 0; i& < 2; i&++) sum += i&;/'
    echo 'System.Console.WriteLine(sum + "\n" + System.IO.File.ReadAllText("/proc/self/status")); } }'
} >loops.cs
mcs -optimize+ loops.cs
for option in --optimize-all --interpret; do
    clrrun "$option" loops.exe >output
    expect_equal "$(head -n 1 output)" 10000
    peak=$(awk '$1 == "VmHWM:" { print $2 }' output)
    ((peak < 150000)) || fail "10,000 loops took $peak KB with $option"
done
