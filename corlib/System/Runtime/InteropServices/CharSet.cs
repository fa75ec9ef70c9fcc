namespace System.Runtime.InteropServices
{
    public enum CharSet
    {
        None = 1,
        Ansi,
        Unicode,
        Auto,
    }
}
