namespace System.Reflection
{
    public enum MethodImplAttributes
    {
        IL = 0,
        Managed = 0,
        Native = 1,
        Runtime = 3,
        CodeTypeMask = 3,
        Unmanaged = 4,
        NoInlining = 8,
        ForwardRef = 0x10,
        Synchronized = 0x20,
        NoOptimization = 0x40,
        PreserveSig = 0x80,
        AggressiveInlining = 0x100,
        InternalCall = 0x1000,
    }
}
