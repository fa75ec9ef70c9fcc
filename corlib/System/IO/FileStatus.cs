namespace System.IO
{
    /// <summary>Times count 100 ns from 1970.</summary>
    internal struct FileStatus
    {
        public long Length;
        public long Written;
        public long Changed;
        public long Accessed;
        public FileKind Kind;
        public UnixFileMode Mode;
        public bool IsLink;
        public bool IsReadOnly => Kind != FileKind.Missing && (Mode & UnixFileMode.UserWrite) == 0;
    }
}
