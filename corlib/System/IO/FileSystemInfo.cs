namespace System.IO
{
    /// <summary>Asks the system each time, so there is nothing for Refresh to do.</summary>
    public abstract class FileSystemInfo : MarshalByRefObject
    {
        private string _given;

        internal FileSystemInfo(string path) => Rename(path);

        public string FullName { get; private set; }
        public string Name => FullName == "/" ? "/" : Path.GetFileName(FullName.TrimEnd('/'));
        public string Extension => Path.GetExtension(FullName);
        public abstract bool Exists { get; }
        public string LinkTarget => NativeFile.ReadLink(FullName);

        public UnixFileMode UnixFileMode
        {
            get => File.GetUnixFileMode(FullName);
            set => File.SetUnixFileMode(FullName, value);
        }

        public DateTime CreationTime
        {
            get => File.GetCreationTime(FullName);
            set => File.SetCreationTime(FullName, value);
        }

        public DateTime CreationTimeUtc
        {
            get => File.GetCreationTimeUtc(FullName);
            set => File.SetCreationTimeUtc(FullName, value);
        }

        public FileAttributes Attributes
        {
            get => File.GetAttributes(FullName);
            set => File.SetAttributes(FullName, value);
        }

        public DateTime LastWriteTime
        {
            get => File.GetLastWriteTime(FullName);
            set => File.SetLastWriteTime(FullName, value);
        }

        public DateTime LastWriteTimeUtc
        {
            get => File.GetLastWriteTimeUtc(FullName);
            set => File.SetLastWriteTimeUtc(FullName, value);
        }

        public DateTime LastAccessTime
        {
            get => File.GetLastAccessTime(FullName);
            set => File.SetLastAccessTime(FullName, value);
        }

        public DateTime LastAccessTimeUtc
        {
            get => File.GetLastAccessTimeUtc(FullName);
            set => File.SetLastAccessTimeUtc(FullName, value);
        }

        public abstract void Delete();
        public void Refresh() { }

        public FileSystemInfo ResolveLinkTarget(bool returnFinalTarget)
        {
            const int LinkLimit = 40;
            string path = FullName;
            int count = 0;
            File.GetAttributes(path);
            for (string target; (count == 0 || returnFinalTarget) &&
                (target = NativeFile.ReadLink(path)) != null; count++)
            {
                path = count < LinkLimit ? Path.GetFullPath(target, Path.GetDirectoryName(path))
                    : throw new IOException("The symbolic links never end at '" + FullName + "'.");
            }
            return count == 0 ? null : this is DirectoryInfo ? (FileSystemInfo)new DirectoryInfo(path)
                : new FileInfo(path);
        }

        public override string ToString() => _given;
        internal void Rename(string path) => FullName = Path.GetFullPath(_given = path);
    }
}
