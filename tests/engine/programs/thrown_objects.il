// A thrown object that is no Exception is wrapped for an assembly that asks for that, as C# ones do.
.assembly extern mscorlib { }
.assembly thrown_objects {
    .custom instance void [mscorlib]System.Runtime.CompilerServices.RuntimeCompatibilityAttribute::.ctor() =
        (01 00 01 00 54 02 16 57 72 61 70 4E 6F 6E 45 78 63 65 70 74 69 6F 6E 54 68 72 6F 77 73 01)
}
.method static void Main() {
    .entrypoint
    .try {
        ldstr "text"
        throw
    } catch [mscorlib]System.Exception {
        castclass [mscorlib]System.Runtime.CompilerServices.RuntimeWrappedException
        call instance object [mscorlib]System.Runtime.CompilerServices.RuntimeWrappedException::get_WrappedException()
        call void [mscorlib]System.Console::WriteLine(object) // expect: text
        leave end
    }
end: ret
}
