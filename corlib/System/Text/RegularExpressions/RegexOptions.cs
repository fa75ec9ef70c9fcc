namespace System.Text.RegularExpressions
{
    [Flags]
    public enum RegexOptions
    {
        None = 0,
        IgnoreCase = 1,
        Multiline = 2,
        ExplicitCapture = 4,
        Compiled = 8,
        Singleline = 0x10,
        IgnorePatternWhitespace = 0x20,
        RightToLeft = 0x40,
        CultureInvariant = 0x200,
    }
}
