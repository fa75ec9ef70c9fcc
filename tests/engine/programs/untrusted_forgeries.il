// Verifiable-looking ways to forge an address or to pass a null by-ref. Each ends in an exception.
// options: --untrusted
.assembly extern mscorlib {}
.assembly forgeries {}

.class explicit sealed Bytes extends [mscorlib]System.ValueType { .pack 1 .size 8 }
.class explicit sealed Far extends [mscorlib]System.Enum
{
    .field [4000000] public specialname rtspecialname int32 value__
}

.class System.Runtime.InteropServices.UnmanagedCallersOnlyAttribute extends [mscorlib]System.Attribute
{
    .method public specialname rtspecialname instance void .ctor()
    {
        ldarg.0  call instance void [mscorlib]System.Attribute::.ctor()  ret
    }
}

.class Boastful extends [mscorlib]System.Text.UTF8Encoding
{
    .method public specialname rtspecialname instance void .ctor()
    {
        ldarg.0  call instance void [mscorlib]System.Text.UTF8Encoding::.ctor()  ret
    }
    .method public virtual instance int32 WriteScalar(int32 scalar, uint8* bytes) { ldc.i4 100000000  ret }
}

.class Program extends [mscorlib]System.Object
{
    .field static valuetype Bytes address at ADDRESS
    .data ADDRESS = int64(0x41414141)

    .method static void HandleFromImage()
    {
        ldtoken field valuetype Bytes Program::address
        call valuetype [mscorlib]System.ReadOnlySpan`1<!!0>
            [mscorlib]System.Runtime.CompilerServices.RuntimeHelpers::CreateSpan<
                valuetype [mscorlib]System.RuntimeTypeHandle>(valuetype [mscorlib]System.RuntimeFieldHandle)
        pop  ret
    }

    .method static void SpanOverNull()
    {
        .locals init (int32& nothing)
        ldloc.0  newobj instance void valuetype [mscorlib]System.Span`1<int32>::.ctor(!0&)  pop  ret
    }

    .method static void ForNativeCallers()
    {
        .custom instance void System.Runtime.InteropServices.UnmanagedCallersOnlyAttribute::.ctor() = (01 00 00 00)
        ret
    }

    .method static void DelegateOverNativeEntry()
    {
        ldnull  ldftn void Program::ForNativeCallers()
        newobj instance void [mscorlib]System.Action::.ctor(object, native int)
        callvirt instance void [mscorlib]System.Action::Invoke()  ret
    }

    .method static void InternalOverride()
    {
        newobj instance void Boastful::.ctor()  ldstr bytearray (E9 00)
        callvirt instance uint8[] [mscorlib]System.Text.Encoding::GetBytes(string)  pop  ret
    }

    .method static void EnumFieldOutsideItsValue()
    {
        .locals init (valuetype Far small)
        ldloca 0  ldc.i4.1  stfld int32 Far::value__  ret
    }

    .method static void Try(class [mscorlib]System.Action work)
    {
        .try { ldarg.0  callvirt instance void [mscorlib]System.Action::Invoke()  leave DONE }
        catch [mscorlib]System.Exception
        {
            callvirt instance class [mscorlib]System.Type [mscorlib]System.Object::GetType()
            call void [mscorlib]System.Console::WriteLine(object)
            leave DONE
        }
    DONE:
        ret
    }

    .method static void Main()
    {
        .entrypoint
        ldnull  ldftn void Program::HandleFromImage()
        newobj instance void [mscorlib]System.Action::.ctor(object, native int)
        call void Program::Try(class [mscorlib]System.Action) // expect: System.ArgumentException
        ldnull  ldftn void Program::SpanOverNull()
        newobj instance void [mscorlib]System.Action::.ctor(object, native int)
        call void Program::Try(class [mscorlib]System.Action) // expect: System.NullReferenceException
        ldnull  ldftn void Program::DelegateOverNativeEntry()
        newobj instance void [mscorlib]System.Action::.ctor(object, native int)
        call void Program::Try(class [mscorlib]System.Action) // expect: System.Security.SecurityException
        ldnull  ldftn void Program::InternalOverride()
        newobj instance void [mscorlib]System.Action::.ctor(object, native int)
        call void Program::Try(class [mscorlib]System.Action) // expect: System.Security.VerificationException
        ldnull  ldftn void Program::EnumFieldOutsideItsValue()
        newobj instance void [mscorlib]System.Action::.ctor(object, native int)
        call void Program::Try(class [mscorlib]System.Action) // expect: System.Security.VerificationException
        ret
    }
}
