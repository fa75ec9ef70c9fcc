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
            GetFiles(searchPattern, EnumerationOptions.For(searchOption));
        public FileInfo[] GetFiles(string searchPattern, EnumerationOptions enumerationOptions) => Array.ConvertAll(
            Directory.GetFiles(FullName, searchPattern, enumerationOptions), path => new FileInfo(path));

        public IEnumerable<FileInfo> EnumerateFiles() => GetFiles("*");
        public IEnumerable<FileInfo> EnumerateFiles(string searchPattern) =>
            GetFiles(searchPattern, SearchOption.TopDirectoryOnly);
        public IEnumerable<FileInfo> EnumerateFiles(string searchPattern, SearchOption searchOption) =>
            GetFiles(searchPattern, EnumerationOptions.For(searchOption));
        public IEnumerable<FileInfo> EnumerateFiles(string searchPattern, EnumerationOptions enumerationOptions) =>
            GetFiles(searchPattern, enumerationOptions);

        public DirectoryInfo[] GetDirectories() => GetDirectories("*");
        public DirectoryInfo[] GetDirectories(string searchPattern) =>
            GetDirectories(searchPattern, SearchOption.TopDirectoryOnly);
        public DirectoryInfo[] GetDirectories(string searchPattern, SearchOption searchOption) =>
            GetDirectories(searchPattern, EnumerationOptions.For(searchOption));
        public DirectoryInfo[] GetDirectories(string searchPattern, EnumerationOptions enumerationOptions) =>
            Array.ConvertAll(Directory.GetDirectories(FullName, searchPattern, enumerationOptions), path =>
            new DirectoryInfo(path));

        public IEnumerable<DirectoryInfo> EnumerateDirectories() => GetDirectories("*");
        public IEnumerable<DirectoryInfo> EnumerateDirectories(string searchPattern) =>
            GetDirectories(searchPattern, SearchOption.TopDirectoryOnly);
        public IEnumerable<DirectoryInfo> EnumerateDirectories(string searchPattern, SearchOption searchOption) =>
            GetDirectories(searchPattern, EnumerationOptions.For(searchOption));
        public IEnumerable<DirectoryInfo> EnumerateDirectories(string searchPattern,
            EnumerationOptions enumerationOptions) => GetDirectories(searchPattern, enumerationOptions);

        public FileSystemInfo[] GetFileSystemInfos() => GetFileSystemInfos("*");
        public FileSystemInfo[] GetFileSystemInfos(string searchPattern) =>
            GetFileSystemInfos(searchPattern, SearchOption.TopDirectoryOnly);
        public FileSystemInfo[] GetFileSystemInfos(string searchPattern, SearchOption searchOption) =>
            GetFileSystemInfos(searchPattern, EnumerationOptions.For(searchOption));
        public FileSystemInfo[] GetFileSystemInfos(string searchPattern, EnumerationOptions enumerationOptions) =>
            Array.ConvertAll(Directory.GetFileSystemEntries(FullName, searchPattern, enumerationOptions), Describe);

        public IEnumerable<FileSystemInfo> EnumerateFileSystemInfos() => GetFileSystemInfos("*");
        public IEnumerable<FileSystemInfo> EnumerateFileSystemInfos(string searchPattern) =>
            GetFileSystemInfos(searchPattern, SearchOption.TopDirectoryOnly);
        public IEnumerable<FileSystemInfo> EnumerateFileSystemInfos(string searchPattern, SearchOption searchOption) =>
            GetFileSystemInfos(searchPattern, EnumerationOptions.For(searchOption));
        public IEnumerable<FileSystemInfo> EnumerateFileSystemInfos(string searchPattern,
            EnumerationOptions enumerationOptions) => GetFileSystemInfos(searchPattern, enumerationOptions);

        public void MoveTo(string destDirName)
        {
            Directory.Move(FullName, destDirName);
            Rename(destDirName);
        }

        private static FileSystemInfo Describe(string path) =>
            Directory.Exists(path) ? (FileSystemInfo)new DirectoryInfo(path) : new FileInfo(path);
    }
}
