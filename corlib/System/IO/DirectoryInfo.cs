using System.Collections.Generic;

namespace System.IO
{
    public sealed class DirectoryInfo : FileSystemInfo
    {
        public DirectoryInfo(string path) : base(path) { }

        public override bool Exists => Directory.Exists(FullName);
        public DirectoryInfo Parent => Directory.GetParent(Path.TrimEndingDirectorySeparator(FullName));
        public DirectoryInfo Root => new DirectoryInfo("/");

        public void Create() => Directory.CreateDirectory(FullName);
        public DirectoryInfo CreateSubdirectory(string path) => Directory.CreateDirectory(Path.Join(FullName, path));
        public override void Delete() => Delete(false);
        public void Delete(bool recursive) => Directory.Delete(FullName, recursive);
        public FileInfo[] GetFiles() => GetFiles("*");
        public FileInfo[] GetFiles(string searchPattern) => GetFiles(searchPattern, SearchOption.TopDirectoryOnly);

        public FileInfo[] GetFiles(string searchPattern, SearchOption searchOption) =>
            Array.ConvertAll(Directory.GetFiles(FullName, searchPattern, searchOption), path => new FileInfo(path));

        public IEnumerable<FileInfo> EnumerateFiles() => EnumerateFiles("*");

        public IEnumerable<FileInfo> EnumerateFiles(string searchPattern) =>
            EnumerateFiles(searchPattern, SearchOption.TopDirectoryOnly);

        public IEnumerable<FileInfo> EnumerateFiles(string searchPattern, SearchOption searchOption) =>
            Array.ConvertAll(Directory.GetFiles(FullName, searchPattern, searchOption), path => new FileInfo(path));

        public DirectoryInfo[] GetDirectories() => GetDirectories("*");

        public DirectoryInfo[] GetDirectories(string searchPattern) =>
            GetDirectories(searchPattern, SearchOption.TopDirectoryOnly);

        public DirectoryInfo[] GetDirectories(string searchPattern, SearchOption searchOption) =>
            Array.ConvertAll(Directory.GetDirectories(FullName, searchPattern, searchOption),
            path => new DirectoryInfo(path));

        public IEnumerable<DirectoryInfo> EnumerateDirectories() => EnumerateDirectories("*");

        public IEnumerable<DirectoryInfo> EnumerateDirectories(string searchPattern) =>
            EnumerateDirectories(searchPattern, SearchOption.TopDirectoryOnly);

        public IEnumerable<DirectoryInfo> EnumerateDirectories(string searchPattern, SearchOption searchOption) =>
            Array.ConvertAll(Directory.GetDirectories(FullName, searchPattern, searchOption),
            path => new DirectoryInfo(path));

        public FileSystemInfo[] GetFileSystemInfos() => Array.ConvertAll(Directory.GetFileSystemEntries(FullName),
            path => Directory.Exists(path) ? (FileSystemInfo)new DirectoryInfo(path) : new FileInfo(path));

        public IEnumerable<FileSystemInfo> EnumerateFileSystemInfos() => GetFileSystemInfos();

        public void MoveTo(string destDirName)
        {
            Directory.Move(FullName, destDirName);
            Rename(destDirName);
        }
    }
}
