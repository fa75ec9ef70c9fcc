#!/usr/bin/env bash
# Traces, the IR, perf's map and --missing.
# shellcheck source=tests/support/test.sh
source "$CLRKIT_SOURCE/tests/support/test.sh"

cat >app.cs <<'END'
class P
{
    static int Sum(int[] items)
    {
        int sum = 0;
        for (int i = 0; i < items.Length; i++) sum += Twice(items[i]);
        return sum;
    }
    static int Twice(int n) => n + n;
    static void Main() => System.Console.WriteLine(Sum(new int[3]) + System.Environment.ProcessorCount);
}
END
mcs -optimize+ app.cs

expect_status 0 clrrun --trace=load,icall app.exe
expect_text stderr '[load] app.exe' 'corlib.dll' '[icall] ' 'get_ProcessorCount'
expect_no_text stderr '[jit]'

# The call is inlined, and the index needs no check.
expect_status 0 clrrun --dump-ir app.exe
sed -n '/^P::Sum/,/RETURN/p' stderr >sum.ir
expect_text sum.ir LOAD ADD_I32
expect_no_text sum.ir CALL BOUNDS

cat >varied.cs <<'END'
class P
{
    static void Main()
    {
        try { System.Console.WriteLine("{0}", 2.5 * System.Environment.TickCount); }
        catch (System.FormatException) { System.Console.WriteLine(typeof(P)); }
    }
}
END
mcs varied.cs
expect_status 0 clrrun --dump-ir varied.exe
expect_text stderr 'string<70000001>' 2.50000 'handler b' CATCH_BY_TYPE 'code<P::Main()>' 'typeof<P>' thread '&s0+0'

if [[ $(uname -m) == x86_64 ]]; then
    clrrun --perf-map --trace=jit app.exe >/dev/null 2>stderr &
    map=/tmp/perf-$!.map
    wait
    mv "$map" perf.map
    expect_text stderr '[jit] P::Sum(int[])'
    grep -Eq '^[0-9a-f]+ [0-9a-f]+ P::Main\(\)$' perf.map || fail "the map lacks Main"
fi

expect_status 0 clrrun --missing app.exe
expect_equal "$(cat stdout)" ""
cat >needy.il <<'END'
.assembly extern mscorlib {}
.assembly extern Other {}
.assembly needy {}
.method static void Use<T>()
{
    newobj instance void class [mscorlib]System.Collections.Generic.List`1<!!0>::.ctor()
    call void [mscorlib]System.Imaginary::Method()
    call void [Other]Foreign::Method()
    call void class [mscorlib]System.Collections.Generic.List`1<int32>::Shuffle(!0)
    ldsfld int32 [mscorlib]System.String::Limit
    ret
}
END
ilasm /quiet /dll needy.il
expect_status 1 clrrun --missing needy.dll
expect_text stdout 'type System.Imaginary' Shuffle String::Limit
expect_equal "$(wc -l <stdout)" 3
