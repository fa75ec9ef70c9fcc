// Near misses of a safe stackalloc do not verify.
// options: --untrusted
.assembly extern mscorlib {}
.assembly Cases {}
.data Bytes = int32(1)

.class Cases extends [mscorlib]System.Object
{
    .field static int32 Data at Bytes

    .method static void Right()
    {
        .locals init (int32, int32)
        ldc.i4.8  conv.u  localloc  ldc.i4.2
        newobj instance void valuetype [mscorlib]System.Span`1<int32>::.ctor(void*, int32)
        pop
        ret
    }

    .method static void LongerThanBlock()
    {
        .locals init (int32, int32)
        ldc.i4.8  conv.u  localloc  ldc.i4.3
        newobj instance void valuetype [mscorlib]System.Span`1<int32>::.ctor(void*, int32)
        pop
        ret
    }

    .method static void OtherVariable()
    {
        .locals init (int32, int32)
        ldloc.0  conv.u  localloc  ldloc.1
        newobj instance void valuetype [mscorlib]System.Span`1<uint8>::.ctor(void*, int32)
        pop
        ret
    }

    .method static void ChangedVariable()
    {
        .locals init (int32, int32)
        ldloc.0  conv.u  localloc  ldc.i4 99  stloc.0  ldloc.0
        newobj instance void valuetype [mscorlib]System.Span`1<uint8>::.ctor(void*, int32)
        pop
        ret
    }

    .method static void NarrowFactor()
    {
        .locals init (int32, int32)
        ldloc.0  conv.u  ldc.i4.2  mul.ovf.un  localloc  ldloc.0
        newobj instance void valuetype [mscorlib]System.Span`1<int32>::.ctor(void*, int32)
        pop
        ret
    }

    .method static void WrappingFactor()
    {
        .locals init (int32, int32)
        ldloc.0  conv.u  ldc.i4.4  mul  localloc  ldloc.0
        newobj instance void valuetype [mscorlib]System.Span`1<int32>::.ctor(void*, int32)
        pop
        ret
    }

    .method static void NarrowCount()
    {
        .locals init (int32, int32)
        ldloc.0  ldc.i4.4  mul.ovf.un  localloc  ldloc.0
        newobj instance void valuetype [mscorlib]System.Span`1<int32>::.ctor(void*, int32)
        pop
        ret
    }

    .method static void OtherUnit()
    {
        .locals init (int32, int32)
        ldloc.0  conv.u  sizeof int16  mul.ovf.un  localloc  ldloc.0
        newobj instance void valuetype [mscorlib]System.Span`1<int32>::.ctor(void*, int32)
        pop
        ret
    }

    .method static void SizeFromBranch()
    {
        .locals init (int32, int32)
        ldc.i4.1  ldloc.0  brfalse.s Join  pop  ldc.i4.8
        Join: conv.u  localloc  ldc.i4.8
        newobj instance void valuetype [mscorlib]System.Span`1<uint8>::.ctor(void*, int32)
        pop
        ret
    }

    .method static void MergedBlocks()
    {
        .locals init (int32, int32)
        ldloc.0  brfalse.s Small  ldc.i4.8  conv.u  localloc  br.s Join
        Small: ldc.i4.1  conv.u  localloc
        Join: ldc.i4.8
        newobj instance void valuetype [mscorlib]System.Span`1<uint8>::.ctor(void*, int32)
        pop
        ret
    }

    .method static void MergedUnits()
    {
        .locals init (int32, int32)
        ldloc.0  brfalse.s Bytes  ldc.i4.8  conv.u  sizeof int64  mul.ovf.un  localloc  br.s Join
        Bytes: ldc.i4.8  conv.u  localloc
        Join: ldc.i4.8
        newobj instance void valuetype [mscorlib]System.Span`1<int64>::.ctor(void*, int32)
        pop
        ret
    }

    .method static void SpanOfPart()
    {
        .locals init (int32, int32)
        ldloc.0  conv.u  localloc  ldc.i4.1  add  ldloc.0
        newobj instance void valuetype [mscorlib]System.Span`1<uint8>::.ctor(void*, int32)
        pop
        ret
    }

    .method static void ForgedHandle()
    {
        .locals init (int32, int32)
        ldc.i4.8  conv.u  localloc  ldc.i4.1
        newobj instance void valuetype [mscorlib]System.Span`1<valuetype [mscorlib]System.RuntimeTypeHandle>::.ctor(void*, int32)
        pop
        ret
    }

    .method static void StorePastEnd()
    {
        .locals init (int32, int32)
        ldc.i4.8  conv.u  localloc  ldc.i4.6  add  ldc.i4.0  stind.i4
        ret
    }

    .method static void StoreBeforeStart()
    {
        .locals init (int32, int32)
        ldc.i4.8  conv.u  localloc  ldc.i4.m1  add  ldc.i4.0  stind.i1
        ret
    }

    .method static void StoreAtVariable()
    {
        .locals init (int32, int32)
        ldc.i4.8  conv.u  localloc  ldloc.0  add  ldc.i4.0  stind.i1
        ret
    }

    .method static void StoreReference()
    {
        .locals init (int32, int32)
        ldc.i4.8  conv.u  localloc  ldstr "text"  stobj string
        ret
    }

    .method static void FillPastEnd()
    {
        .locals init (int32, int32)
        ldc.i4.8  conv.u  localloc  ldc.i4.0  ldc.i4 9  initblk
        ret
    }

    .method static void CopyFromVariable()
    {
        .locals init (int32, int32)
        ldc.i4.8  conv.u  localloc  ldloca.s 0  ldc.i4.8  cpblk
        ret
    }

    .method static void CopyPastData()
    {
        .locals init (int32, int32)
        ldc.i4.8  conv.u  localloc  ldsflda int32 Cases::Data  ldc.i4.8  cpblk
        ret
    }

    .method static void AddressAsNumber()
    {
        .locals init (int32, int32)
        ldc.i4.8  conv.u  localloc  conv.i4  stloc.0
        ret
    }

    .method static void InHandler()
    {
        .locals init (int32, int32)
        .try { leave.s Out } finally { ldc.i4.8  conv.u  localloc  pop  endfinally }
        Out: nop
        ret
    }

    .method static valuetype [mscorlib]System.Span`1<int32> Returned()
    {
        .locals init (int32)
        ldc.i4.8  conv.u  localloc  ldc.i4.2
        newobj instance void valuetype [mscorlib]System.Span`1<int32>::.ctor(void*, int32)
        ret
    }

    .method static void Escapes()
    {
        call valuetype [mscorlib]System.Span`1<int32> Cases::Returned()
        pop  ret
    }

    .method static void NotZeroed()
    {
        ldc.i4.8  conv.u  localloc  pop  ret
    }

    .method static void Try(class [mscorlib]System.Action work)
    {
        .locals init (string)
        .try { ldarg.0  callvirt instance void [mscorlib]System.Action::Invoke()  ldstr "ran"  stloc.0  leave.s Out }
        catch [mscorlib]System.Security.VerificationException
        {
            callvirt instance string [mscorlib]System.Exception::get_Message()  stloc.0  leave.s Out
        }
        Out: ldloc.0  ldloc.0  ldc.i4.s 91  callvirt instance int32 [mscorlib]System.String::LastIndexOf(char)
        ldc.i4.1  add  callvirt instance string [mscorlib]System.String::Substring(int32)
        ldc.i4.s 93  callvirt instance string [mscorlib]System.String::TrimEnd(char)
        ldc.i4.s 44  ldc.i4.0
        callvirt instance string[] [mscorlib]System.String::Split(char, valuetype [mscorlib]System.StringSplitOptions)
        ldc.i4.0  ldelem.ref  call void [mscorlib]System.Console::WriteLine(string)
        ret
    }

    .method static void Main()
    {
        .entrypoint
        ldnull  ldftn void Cases::Right() // expect: ran
        newobj instance void [mscorlib]System.Action::.ctor(object, native int)
        call void Cases::Try(class [mscorlib]System.Action)
        ldnull  ldftn void Cases::LongerThanBlock() // expect: bounds
        newobj instance void [mscorlib]System.Action::.ctor(object, native int)
        call void Cases::Try(class [mscorlib]System.Action)
        ldnull  ldftn void Cases::OtherVariable() // expect: unverifiable
        newobj instance void [mscorlib]System.Action::.ctor(object, native int)
        call void Cases::Try(class [mscorlib]System.Action)
        ldnull  ldftn void Cases::ChangedVariable() // expect: unverifiable
        newobj instance void [mscorlib]System.Action::.ctor(object, native int)
        call void Cases::Try(class [mscorlib]System.Action)
        ldnull  ldftn void Cases::NarrowFactor() // expect: bounds
        newobj instance void [mscorlib]System.Action::.ctor(object, native int)
        call void Cases::Try(class [mscorlib]System.Action)
        ldnull  ldftn void Cases::WrappingFactor() // expect: unverifiable
        newobj instance void [mscorlib]System.Action::.ctor(object, native int)
        call void Cases::Try(class [mscorlib]System.Action)
        ldnull  ldftn void Cases::NarrowCount() // expect: unverifiable
        newobj instance void [mscorlib]System.Action::.ctor(object, native int)
        call void Cases::Try(class [mscorlib]System.Action)
        ldnull  ldftn void Cases::OtherUnit() // expect: stack-type
        newobj instance void [mscorlib]System.Action::.ctor(object, native int)
        call void Cases::Try(class [mscorlib]System.Action)
        ldnull  ldftn void Cases::SizeFromBranch() // expect: bounds
        newobj instance void [mscorlib]System.Action::.ctor(object, native int)
        call void Cases::Try(class [mscorlib]System.Action)
        ldnull  ldftn void Cases::MergedBlocks() // expect: unverifiable
        newobj instance void [mscorlib]System.Action::.ctor(object, native int)
        call void Cases::Try(class [mscorlib]System.Action)
        ldnull  ldftn void Cases::MergedUnits() // expect: merge
        newobj instance void [mscorlib]System.Action::.ctor(object, native int)
        call void Cases::Try(class [mscorlib]System.Action)
        ldnull  ldftn void Cases::SpanOfPart() // expect: bounds
        newobj instance void [mscorlib]System.Action::.ctor(object, native int)
        call void Cases::Try(class [mscorlib]System.Action)
        ldnull  ldftn void Cases::ForgedHandle() // expect: overlap
        newobj instance void [mscorlib]System.Action::.ctor(object, native int)
        call void Cases::Try(class [mscorlib]System.Action)
        ldnull  ldftn void Cases::StorePastEnd() // expect: bounds
        newobj instance void [mscorlib]System.Action::.ctor(object, native int)
        call void Cases::Try(class [mscorlib]System.Action)
        ldnull  ldftn void Cases::StoreBeforeStart() // expect: unverifiable
        newobj instance void [mscorlib]System.Action::.ctor(object, native int)
        call void Cases::Try(class [mscorlib]System.Action)
        ldnull  ldftn void Cases::StoreAtVariable() // expect: unverifiable
        newobj instance void [mscorlib]System.Action::.ctor(object, native int)
        call void Cases::Try(class [mscorlib]System.Action)
        ldnull  ldftn void Cases::StoreReference() // expect: overlap
        newobj instance void [mscorlib]System.Action::.ctor(object, native int)
        call void Cases::Try(class [mscorlib]System.Action)
        ldnull  ldftn void Cases::FillPastEnd() // expect: bounds
        newobj instance void [mscorlib]System.Action::.ctor(object, native int)
        call void Cases::Try(class [mscorlib]System.Action)
        ldnull  ldftn void Cases::CopyFromVariable() // expect: unverifiable
        newobj instance void [mscorlib]System.Action::.ctor(object, native int)
        call void Cases::Try(class [mscorlib]System.Action)
        ldnull  ldftn void Cases::CopyPastData() // expect: bounds
        newobj instance void [mscorlib]System.Action::.ctor(object, native int)
        call void Cases::Try(class [mscorlib]System.Action)
        ldnull  ldftn void Cases::AddressAsNumber() // expect: stack-type
        newobj instance void [mscorlib]System.Action::.ctor(object, native int)
        call void Cases::Try(class [mscorlib]System.Action)
        ldnull  ldftn void Cases::InHandler() // expect: region
        newobj instance void [mscorlib]System.Action::.ctor(object, native int)
        call void Cases::Try(class [mscorlib]System.Action)
        ldnull  ldftn void Cases::Escapes() // expect: escape
        newobj instance void [mscorlib]System.Action::.ctor(object, native int)
        call void Cases::Try(class [mscorlib]System.Action)
        ldnull  ldftn void Cases::NotZeroed() // expect: initialisation
        newobj instance void [mscorlib]System.Action::.ctor(object, native int)
        call void Cases::Try(class [mscorlib]System.Action)
        ret
    }
}
