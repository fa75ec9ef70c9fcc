// RVA data belongs to the process; other statics and the module constructor to each domain.
.assembly extern mscorlib {}
.assembly domain_globals {}

.data counter = int32(0)
.field static int32 shared at counter
.field static int32 own

.method static specialname rtspecialname void .cctor()
{
    ldsfld int32 shared  ldc.i4 10  add  stsfld int32 shared
    ldsfld int32 own  ldc.i4.1  add  stsfld int32 own
    ret
}

.method static void Show()
{
    ldsfld int32 shared  ldsfld int32 own  add
    call void [mscorlib]System.Console::WriteLine(int32)
    ret
}

.method static void Main()
{
    .entrypoint
    call void Show() // expect: 11
    ldstr "other"
    call class [mscorlib]System.AppDomain [mscorlib]System.AppDomain::CreateDomain(string)
    ldnull
    ldftn void Show() // expect: 21
    newobj instance void [mscorlib]System.CrossAppDomainDelegate::.ctor(object, native int)
    callvirt instance void [mscorlib]System.AppDomain::DoCallBack(class [mscorlib]System.CrossAppDomainDelegate)
    ret
}
