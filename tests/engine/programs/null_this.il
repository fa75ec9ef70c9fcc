// A call of a corlib method on null throws, even where it is made with call and not callvirt.
.assembly extern mscorlib { }
.assembly null_this { }
.method static void Main() {
    .entrypoint
    .try {
        ldnull
        call instance int32 [mscorlib]System.Array::get_Rank()
        leave end
    } catch [mscorlib]System.NullReferenceException {
        pop
        ldstr "caught"
        call void [mscorlib]System.Console::WriteLine(string) // expect: caught
        leave end
    }
end: ret
}
