#!/usr/bin/env bash
# mcs compiles a foreach over a span against corlib, and the enumerator still cannot leave the stack.
# shellcheck source=tests/support/test.sh
source "$CLRKIT_SOURCE/tests/support/test.sh"

cat >loops.cs <<'END'
using System;
static class Program
{
    static void Main()
    {
        foreach (int item in new Span<int>(new[] { 1, 2 })) Console.Write(item);
        foreach (char unit in "ab".AsSpan()) Console.Write(unit);
        foreach (var rune in "cd".AsSpan().EnumerateRunes()) Console.Write(rune);
        foreach (var line in "e\nf".AsSpan().EnumerateLines()) Console.Write(line.ToString());
        foreach (Range part in "g,h".AsSpan().Split(',')) Console.Write(part);
        foreach (var match in new System.Text.RegularExpressions.Regex("j").EnumerateMatches("ij".AsSpan()))
            Console.Write(match.Index);
    }
}
END
cat >escape.cs <<'END'
using System;
static class Program
{
    static object kept;
    static void Main() { kept = new Span<int>(new int[1]).GetEnumerator(); }
}
END
for name in loops escape; do
    mcs -warn:0 -nostdlib -noconfig "-r:$CLRKIT_BUILD/share/clrkit/corlib.dll" "$name.cs"
done
expect_equal "$(clrrun loops.exe)" 12abcdef0..12..31
expect_equal "$(clrrun --untrusted loops.exe)" 12abcdef0..12..31
expect_status 1 clrrun --untrusted escape.exe
expect_text stderr by-ref-like
