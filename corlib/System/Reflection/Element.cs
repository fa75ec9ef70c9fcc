namespace System.Reflection
{
    /// <summary>ECMA-335 II.23.1.16.</summary>
    internal enum Element
    {
        Void = 1,
        Boolean,
        Char,
        I1,
        U1,
        I2,
        U2,
        I4,
        U4,
        I8,
        U8,
        R4,
        R8,
        String,
        Pointer,
        ByRef,
        ValueType,
        Class,
        TypeParameter,
        Array,
        I = 0x18,
        U,
        FunctionPointer = 0x1B,
        Object,
        Vector,
        MethodParameter,
    }
}
