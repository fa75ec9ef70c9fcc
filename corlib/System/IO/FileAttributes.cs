namespace System.IO
{
    [Flags]
    public enum FileAttributes
    {
        None = 0,
        ReadOnly = 1,
        Hidden = 2,
        System = 4,
        Directory = 0x10,
        Archive = 0x20,
        Normal = 0x80,
        ReparsePoint = 0x400,
    }
}
