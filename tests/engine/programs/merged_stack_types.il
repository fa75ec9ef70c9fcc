// Where paths leave a narrow and a wide number on the stack, the wide one keeps all its bits.
.assembly extern mscorlib { }
.assembly merged_stack_types { }
.method static int64 Integer(bool isNarrow) noinlining {
    ldarg.0
    brfalse wide
    ldc.i4 -2
    br join
wide:
    ldc.i8 0x700000001
    conv.i
join:
    conv.i8
    ret
}
.method static float64 Real(bool isNarrow) noinlining {
    ldarg.0
    brfalse wide
    ldc.r4 0.5
    br join
wide:
    ldc.r8 0.1
join:
    ret
}
.method static void Main() {
    .entrypoint
    ldc.i4.0
    call int64 Integer(bool)
    ldc.i8 0x700000001
    conv.i // All of it, where a native int has 64 bits.
    conv.i8
    ceq
    call void [mscorlib]System.Console::WriteLine(bool) // expect: True
    ldc.i4.1
    call int64 Integer(bool)
    call void [mscorlib]System.Console::WriteLine(int64) // expect: -2
    ldc.i4.0
    call float64 Real(bool)
    call void [mscorlib]System.Console::WriteLine(float64) // expect: 0.1
    ldc.i4.1
    call float64 Real(bool)
    call void [mscorlib]System.Console::WriteLine(float64) // expect: 0.5
    ret
}
