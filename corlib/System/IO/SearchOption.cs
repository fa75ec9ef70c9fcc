namespace System.IO
{
    public enum SearchOption
    {
        TopDirectoryOnly,
        AllDirectories,
    }
}
