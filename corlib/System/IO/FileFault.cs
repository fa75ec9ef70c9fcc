namespace System.IO
{
    internal enum FileFault
    {
        Other,
        NotFound,
        NotDirectory,
        Denied,
        Exists,
        TooLong,
        Locked,
        OtherDevice,
    }
}
