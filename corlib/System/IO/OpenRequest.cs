namespace System.IO
{
    internal struct OpenRequest
    {
        public FileMode Mode;
        public FileAccess Access;
        public FileShare Share;
        public UnixFileMode Permissions;
        public bool DeletesOnClose;
    }
}
