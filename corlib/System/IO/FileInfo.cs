namespace System.IO
{
    public sealed class FileInfo : FileSystemInfo
    {
        public FileInfo(string fileName) : base(fileName) { }

        public override bool Exists => File.Exists(FullName);

        public long Length => Exists ? NativeFile.StatusOf(FullName).Length
            : throw new FileNotFoundException("There is no file '" + FullName + "'.", FullName);

        public string DirectoryName => Path.GetDirectoryName(FullName);
        public DirectoryInfo Directory => new DirectoryInfo(DirectoryName);

        public bool IsReadOnly
        {
            get => NativeFile.StatusOf(FullName).IsReadOnly;
            set => Attributes = value ? FileAttributes.ReadOnly : FileAttributes.Normal;
        }

        public override void Delete() => File.Delete(FullName);
        public FileStream Create() => File.Create(FullName);
        public FileStream OpenRead() => File.OpenRead(FullName);
        public FileStream OpenWrite() => File.OpenWrite(FullName);
        public StreamReader OpenText() => File.OpenText(FullName);
        public StreamWriter CreateText() => File.CreateText(FullName);
        public StreamWriter AppendText() => File.AppendText(FullName);
        public FileStream Open(FileMode mode) => File.Open(FullName, mode);
        public FileStream Open(FileMode mode, FileAccess access) => File.Open(FullName, mode, access);

        public FileStream Open(FileMode mode, FileAccess access, FileShare share) =>
            File.Open(FullName, mode, access, share);

        public FileInfo CopyTo(string destFileName) => CopyTo(destFileName, false);

        public FileInfo CopyTo(string destFileName, bool overwrite)
        {
            File.Copy(FullName, destFileName, overwrite);
            return new FileInfo(destFileName);
        }

        public void MoveTo(string destFileName) => MoveTo(destFileName, false);

        public void MoveTo(string destFileName, bool overwrite)
        {
            File.Move(FullName, destFileName, overwrite);
            Rename(destFileName);
        }
    }
}
