// Ways to make and reach objects that C# compilers seldom or never write.
.assembly extern mscorlib {}
.assembly Rare {}

.class sealed sequential Triple extends [mscorlib]System.ValueType
{
    .field public int64 A
    .field public int64 B
    .field public int64 C
}

.method static void Show(object) { ldarg.0  call void [mscorlib]System.Console::WriteLine(object)  ret }

.method static int64 CountDown(valuetype Triple left)
{
    ldarga.s left  ldfld int64 Triple::A  brtrue.s More
    ldarga.s left  ldfld int64 Triple::C  ret
More:
    ldarga.s left  dup  ldfld int64 Triple::A  ldc.i8 1  sub  stfld int64 Triple::A
    ldarg.0  tail. call int64 CountDown(valuetype Triple)  ret
}

.class Locked extends [mscorlib]System.Object
{
    .method public specialname rtspecialname instance void .ctor()
    {
        ldarg.0  call instance void [mscorlib]System.Object::.ctor()  ret
    }

    .method public instance void Fail() synchronized
    {
        ldarg.0  call bool [mscorlib]System.Threading.Monitor::IsEntered(object)  box bool  call void Show(object)
        ldnull  throw
    }

    .method public static bool HoldsType() synchronized
    {
        ldtoken Locked
        call class [mscorlib]System.Type [mscorlib]System.Type::GetTypeFromHandle(
            valuetype [mscorlib]System.RuntimeTypeHandle)
        call bool [mscorlib]System.Threading.Monitor::IsEntered(object)  ret
    }
}

.method static void Main()
{
    .entrypoint
    .locals init (valuetype Triple first, valuetype Triple second, object boxed, int32[][] jagged, class Locked gate)

    ldloca.s first  ldc.i8 200000  stfld int64 Triple::A
    ldloca.s first  ldc.i8 7  stfld int64 Triple::C
    ldloca.s second  ldloca.s first  cpobj Triple
    ldloc.1  call int64 CountDown(valuetype Triple)  box int64  call void Show(object) // expect: 7

    ldc.i4.1  box int32  stloc.2
    ldloc.2  unbox int32  ldc.i4.5  stind.i4
    ldloc.2  call void Show(object) // expect: 5
    ldloc.2  unbox valuetype [mscorlib]System.Nullable`1<int32>
    call instance !0 valuetype [mscorlib]System.Nullable`1<int32>::get_Value()
    box int32  call void Show(object) // expect: 5
    ldloc.2  isinst valuetype [mscorlib]System.Nullable`1<int32>  call void Show(object) // expect: 5

    ldloca.s first  mkrefany Triple  refanytype
    call class [mscorlib]System.Type [mscorlib]System.Type::GetTypeFromHandle(
        valuetype [mscorlib]System.RuntimeTypeHandle)
    call void Show(object) // expect: Triple

    ldc.i4.2  ldc.i4.3  newobj instance void int32[][]::.ctor(int32, int32)  stloc.3
    ldloc.3  ldc.i4.1  ldelem.ref  ldc.i4.2  ldc.i4.s 9  call instance void int32[]::Set(int32, int32)
    ldloc.3  ldc.i4.1  ldelem.ref  ldc.i4.2  call instance int32 int32[]::Get(int32)
    box int32  call void Show(object) // expect: 9

    ldc.i4.5  ldc.i4.2  newobj instance void int32[0...]::.ctor(int32, int32)
    dup  ldc.i4.6  ldc.i4.8  call instance void int32[0...]::Set(int32, int32)
    ldc.i4.6  call instance int32 int32[0...]::Get(int32)  box int32  call void Show(object) // expect: 8

    call bool Locked::HoldsType()  box bool  call void Show(object) // expect: True
    newobj instance void Locked::.ctor()  stloc.s gate
    .try { ldloc.s gate  call instance void Locked::Fail()  leave.s Left } // expect: True
    catch [mscorlib]System.NullReferenceException { pop  leave.s Left }
Left:
    ldloc.s gate  call bool [mscorlib]System.Threading.Monitor::IsEntered(object)
    box bool  call void Show(object) // expect: False
    ret
}
