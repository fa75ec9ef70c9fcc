namespace System.IO
{
    /// <summary>Times count 100 ns from 1970.</summary>
    internal struct FileStatus
    {
        public long Length;
        public long Written;
        public long Accessed;
        public FileKind Kind;
        public bool IsReadOnly;
        public bool IsLink;
    }
}
