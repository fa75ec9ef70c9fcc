namespace System.Runtime.InteropServices
{
    public enum UnmanagedType
    {
        Bool = 2,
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
        BStr = 19,
        LPStr,
        LPWStr,
        LPTStr,
        ByValTStr,
        Struct = 27,
        ByValArray = 30,
        SysInt,
        SysUInt,
        FunctionPtr = 38,
        LPArray = 42,
        LPStruct,
        LPUTF8Str = 48,
    }
}
