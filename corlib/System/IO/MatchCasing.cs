namespace System.IO
{
    public enum MatchCasing
    {
        PlatformDefault,
        CaseSensitive,
        CaseInsensitive,
    }
}
