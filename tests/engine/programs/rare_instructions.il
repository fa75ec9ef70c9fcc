.assembly extern mscorlib {}
.assembly rare_instructions {}

.data table = { int32(7), int32(35) }
.field static int32 first at table
.field static int32 calls

.method static specialname rtspecialname void .cctor()
{
    ldstr "module constructor" // expect: module constructor
    call void [mscorlib]System.Console::WriteLine(string)
    ret
}

.method static int64 Even(int64 n, int64 sum)
{
    ldarg.0
    brtrue more
    ldarg.1
    ret
more:
    ldarg.0  ldc.i8 1  sub
    ldarg.1
    ldc.r8 2.0
    tail. call int64 Odd(int64, int64, float64)
    ret
}

.method static int64 Odd(int64 n, int64 sum, float64 step)
{
    .maxstack 4
    ldarg.0
    ldarg.1  ldarg.2  conv.i8  add
    ldftn int64 Even(int64, int64)
    tail. calli int64(int64, int64)
    ret
}

.method static int64 Jumper(int64, int64) { jmp int64 Even(int64, int64) }

.method static int32 Which(int32) { ldc.i4.1  ret }
.method static int32 Which(int32 modopt([mscorlib]System.Runtime.CompilerServices.IsLong)) { ldc.i4.2  ret }

.method static vararg int32 CountExtras(int32)
{
    .locals init (valuetype [mscorlib]System.ArgIterator extras)
    ldloca extras
    arglist
    call instance void [mscorlib]System.ArgIterator::.ctor(valuetype [mscorlib]System.RuntimeArgumentHandle)
    ldloca extras
    call instance typedref [mscorlib]System.ArgIterator::GetNextArg()
    refanyval int32
    ldind.i4
    ldloca extras
    call instance int32 [mscorlib]System.ArgIterator::GetRemainingCount()
    add
    ret
}

.method static void Faulting()
{
    .try { ldc.r8 1.0  ldc.r8 0.0  div  ckfinite  pop  leave done }
    fault { ldc.i4 99  stsfld int32 calls  endfinally }
done:
    ret
}

.method static void Underflow() { pop  ret }

.method static void LocallocOverValue() { ldc.i4.1  ldc.i4.4  localloc  pop  pop  ret }

.method static void Show(int64) { ldarg.0  call void [mscorlib]System.Console::WriteLine(int64)  ret }

.method static void Main()
{
    .entrypoint
    .locals init (int32 number, native int block)
    ldc.i8 1000000  ldc.i8 0
    call int64 Jumper(int64, int64)
    call void Show(int64) // expect: 2000000

    ldc.i4.0
    call int32 Which(int32 modopt([mscorlib]System.Runtime.CompilerServices.IsLong))
    conv.i8  call void Show(int64) // expect: 2

    ldc.i4.0  ldc.i4 40  ldstr "b"  ldc.r8 3.0
    call vararg int32 CountExtras(int32, ..., int32, string, float64)
    conv.i8  call void Show(int64) // expect: 42

    ldloca number  mkrefany int32  refanyval int32  ldc.i4.5  stind.i4
    ldloc number  conv.i8  call void Show(int64) // expect: 5

    ldc.i4.8  localloc  stloc block
    ldloc block  ldsflda int32 first  ldc.i4.8  cpblk
    ldloc block  ldc.i4.4  add  unaligned. 1  volatile. ldind.i4
    conv.i8  call void Show(int64) // expect: 35

    ldc.i4.0  localloc  conv.i8  call void Show(int64) // expect: 0

    .try { call void Faulting()  leave thrown }
    catch [mscorlib]System.ArithmeticException { pop  leave thrown }
thrown:
    ldsfld int32 calls  conv.i8  call void Show(int64) // expect: 99

    .try { ldstr "any object"  throw }
    catch [mscorlib]System.String { call void [mscorlib]System.Console::WriteLine(string)  leave invalid }
    // expect: any object
invalid:
    .try { call void LocallocOverValue()  leave end }
    catch [mscorlib]System.InvalidProgramException { pop  ldc.i8 -1  call void Show(int64)  leave end } // expect: -1
end:
    // exit: 1
    // expect-error: System.InvalidProgramException: Underflow(): invalid IL at IL_0000
    call void Underflow()
    ret
}
