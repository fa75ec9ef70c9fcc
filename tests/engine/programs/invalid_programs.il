// Invalid IL is an InvalidProgramException that names the cause, even when nothing verifies it.
.assembly extern mscorlib {}
.assembly Cases {}

.class abstract Cases extends [mscorlib]System.Object
{
    .field int32 Own
    .method specialname rtspecialname instance void .ctor() { ret }

    .method static void UnevenMerge(int32) { ldarg.0  brtrue.s Join  ldc.i4.1  Join: ret }
    .method static void RunsOffEnd(int32) { nop }
    .method static void ReturnsExtra(int32) { ldc.i4.1  ret }
    .method static void IntoInstruction(int32) { .emitbyte 0x2B  .emitbyte 1  ldc.i4 0  pop  ret }
    .method static void FloatAnd(int32) { ldc.r8 1  ldc.r8 2  and  pop  ret }
    .method static void FloatShift(int32) { ldc.r8 1  ldc.i4.2  shl  pop  ret }
    .method static void FloatNot(int32) { ldc.r8 1  not  pop  ret }
    .method static void MixedSum(int32) { ldc.r8 1  ldc.i4.2  add  pop  ret }
    .method static void NumberAsStruct(int32) { ldc.i4.1  box [mscorlib]System.Guid  pop  ret }
    .method static void NoSuchLocal(int32) { ldloc.3  pop  ret }
    .method static void NoSuchArgument(int32) { ldarg.3  pop  ret }
    .method static void NotStatic(int32) { ldsfld int32 Cases::Own  pop  ret }
    // ilasm will not write this callvirt of UnevenMerge.
    .method static void VirtualStatic(int32)
    {
        ldc.i4.0  .emitbyte 0x6F  .emitbyte 2  .emitbyte 0  .emitbyte 0  .emitbyte 6  ret
    }
    .method static void NewAbstract(int32) { newobj instance void Cases::.ctor()  pop  ret }
    .method static void SizeOfVoid(int32) { sizeof void  pop  ret }
    .method static void BoxedPointer(int32) { ldc.i4.0  conv.i  box int32*  pop  ret }
    .method static void StrayArglist(int32) { arglist  pop  ret }
    .method static void StrayRethrow(int32) { rethrow }
    .method static void StrayEndfinally(int32) { endfinally }
    .method static void StrayEndfilter(int32) { ldc.i4.0  endfilter }

    .method static void Try(native int work, string cause)
    {
        .try { ldc.i4.0  ldarg.0  calli void(int32)  leave.s Out }
        catch [mscorlib]System.InvalidProgramException
        {
            callvirt instance string [mscorlib]System.Exception::get_Message()
            ldarg.1  callvirt instance bool [mscorlib]System.String::Contains(string)
            call void [mscorlib]System.Console::WriteLine(bool)
            leave.s Out
        }
        Out: ret
    }

    .method static void Main()
    {
        .entrypoint
        ldftn void Cases::UnevenMerge(int32)  ldstr "stacks of different depths"
        call void Cases::Try(native int, string) // expect: True
        ldftn void Cases::RunsOffEnd(int32)  ldstr "runs past its end"
        call void Cases::Try(native int, string) // expect: True
        ldftn void Cases::ReturnsExtra(int32)  ldstr "wrong number of values"
        call void Cases::Try(native int, string) // expect: True
        ldftn void Cases::IntoInstruction(int32)  ldstr "starts no instruction"
        call void Cases::Try(native int, string) // expect: True
        ldftn void Cases::FloatAnd(int32)  ldstr "needs integers"
        call void Cases::Try(native int, string) // expect: True
        ldftn void Cases::FloatShift(int32)  ldstr "needs integers"
        call void Cases::Try(native int, string) // expect: True
        ldftn void Cases::FloatNot(int32)  ldstr "needs integers"
        call void Cases::Try(native int, string) // expect: True
        ldftn void Cases::MixedSum(int32)  ldstr "wrong type"
        call void Cases::Try(native int, string) // expect: True
        ldftn void Cases::NumberAsStruct(int32)  ldstr "not of the struct"
        call void Cases::Try(native int, string) // expect: True
        ldftn void Cases::NoSuchLocal(int32)  ldstr "no such local"
        call void Cases::Try(native int, string) // expect: True
        ldftn void Cases::NoSuchArgument(int32)  ldstr "no such argument"
        call void Cases::Try(native int, string) // expect: True
        ldftn void Cases::NotStatic(int32)  ldstr "not static"
        call void Cases::Try(native int, string) // expect: True
        ldftn void Cases::VirtualStatic(int32)  ldstr "static method"
        call void Cases::Try(native int, string) // expect: True
        ldftn void Cases::NewAbstract(int32)  ldstr "not abstract"
        call void Cases::Try(native int, string) // expect: True
        ldftn void Cases::SizeOfVoid(int32)  ldstr "is void"
        call void Cases::Try(native int, string) // expect: True
        ldftn void Cases::BoxedPointer(int32)  ldstr "cannot be boxed"
        call void Cases::Try(native int, string) // expect: True
        ldftn void Cases::StrayArglist(int32)  ldstr "outside a vararg"
        call void Cases::Try(native int, string) // expect: True
        ldftn void Cases::StrayRethrow(int32)  ldstr "outside a catch"
        call void Cases::Try(native int, string) // expect: True
        ldftn void Cases::StrayEndfinally(int32)  ldstr "outside a finally"
        call void Cases::Try(native int, string) // expect: True
        ldftn void Cases::StrayEndfilter(int32)  ldstr "outside a filter"
        call void Cases::Try(native int, string) // expect: True
        ret
    }
}
