namespace System
{
    internal enum ParseStatus
    {
        Done,
        BadFormat,
        Overflow,
    }
}
