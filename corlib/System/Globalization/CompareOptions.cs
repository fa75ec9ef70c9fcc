namespace System.Globalization
{
    [Flags]
    public enum CompareOptions
    {
        None = 0,
        IgnoreCase = 1,
        OrdinalIgnoreCase = 0x10000000,
        Ordinal = 0x40000000,
    }
}
