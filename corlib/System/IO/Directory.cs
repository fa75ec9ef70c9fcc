using System.Collections.Generic;

namespace System.IO
{
    public static class Directory
    {
        public static bool Exists(string path) => NativeFile.StatusOf(path).Kind == FileKind.Directory;

        public static string GetCurrentDirectory() =>
            NativeFile.GetDirectory() ?? throw new FileNotFoundException("The current directory no longer exists.");

        public static void SetCurrentDirectory(string path) =>
            NativeFile.Check(NativeFile.SetDirectory(NativeFile.Valid(path)), path, true);

        public static string GetDirectoryRoot(string path) => Path.GetPathRoot(Path.GetFullPath(path));

        public static DirectoryInfo GetParent(string path)
        {
            string parent = Path.GetDirectoryName(Path.GetFullPath(path));
            return parent == null ? null : new DirectoryInfo(parent);
        }

        public static DirectoryInfo CreateDirectory(string path)
        {
            if (!Exists(path))
            {
                CreateDirectory(GetParent(path).FullName);
                int result = NativeFile.MakeDirectory(path, NativeFile.Everyone);
                NativeFile.Check(Exists(path) ? 0 : result, path, true);
            }
            return new DirectoryInfo(path);
        }

        public static DirectoryInfo CreateTempSubdirectory(string prefix = null)
        {
            string path = Path.GetTempPath() + prefix + Path.GetRandomFileName().Remove(8);
            NativeFile.Check(NativeFile.MakeDirectory(NativeFile.Valid(path), NativeFile.OwnerOnly), path, true);
            return new DirectoryInfo(path);
        }

        public static void Delete(string path) => Delete(path, false);

        public static void Delete(string path, bool recursive)
        {
            bool isLink = NativeFile.StatusOf(Path.TrimEndingDirectorySeparator(path)).IsLink;
            foreach (string entry in recursive && !isLink ? GetFileSystemEntries(path) : Array.Empty<string>())
            {
                if (Exists(entry))
                {
                    Delete(entry, true);
                }
                else
                {
                    File.Delete(entry);
                }
            }
            NativeFile.Check(NativeFile.Delete(NativeFile.Valid(path), !isLink), path, true);
        }

        public static void Move(string sourceDirName, string destDirName)
        {
            if (Path.Exists(destDirName))
            {
                throw new IOException("Nothing can be moved to '" + destDirName + "', since that name is taken.");
            }
            NativeFile.Check(NativeFile.Rename(NativeFile.Valid(sourceDirName), NativeFile.Valid(destDirName)),
                sourceDirName, true);
        }

        public static string[] GetFiles(string path) => GetFiles(path, "*");
        public static string[] GetFiles(string path, string searchPattern) =>
            GetFiles(path, searchPattern, SearchOption.TopDirectoryOnly);
        public static string[] GetFiles(string path, string searchPattern, SearchOption searchOption) =>
            GetFiles(path, searchPattern, EnumerationOptions.For(searchOption));
        public static string[] GetFiles(string path, string searchPattern, EnumerationOptions enumerationOptions) =>
            Search(path, searchPattern, enumerationOptions, entry => !Exists(entry));

        public static IEnumerable<string> EnumerateFiles(string path) => GetFiles(path, "*");
        public static IEnumerable<string> EnumerateFiles(string path, string searchPattern) =>
            GetFiles(path, searchPattern, SearchOption.TopDirectoryOnly);
        public static IEnumerable<string> EnumerateFiles(string path, string searchPattern,
            SearchOption searchOption) => GetFiles(path, searchPattern, EnumerationOptions.For(searchOption));
        public static IEnumerable<string> EnumerateFiles(string path, string searchPattern,
            EnumerationOptions enumerationOptions) => GetFiles(path, searchPattern, enumerationOptions);

        public static string[] GetDirectories(string path) => GetDirectories(path, "*");
        public static string[] GetDirectories(string path, string searchPattern) =>
            GetDirectories(path, searchPattern, SearchOption.TopDirectoryOnly);
        public static string[] GetDirectories(string path, string searchPattern, SearchOption searchOption) =>
            GetDirectories(path, searchPattern, EnumerationOptions.For(searchOption));
        public static string[] GetDirectories(string path, string searchPattern,
            EnumerationOptions enumerationOptions) => Search(path, searchPattern, enumerationOptions, Exists);

        public static IEnumerable<string> EnumerateDirectories(string path) => GetDirectories(path, "*");
        public static IEnumerable<string> EnumerateDirectories(string path, string searchPattern) =>
            GetDirectories(path, searchPattern, SearchOption.TopDirectoryOnly);
        public static IEnumerable<string> EnumerateDirectories(string path, string searchPattern,
            SearchOption searchOption) => GetDirectories(path, searchPattern, EnumerationOptions.For(searchOption));
        public static IEnumerable<string> EnumerateDirectories(string path, string searchPattern,
            EnumerationOptions enumerationOptions) => GetDirectories(path, searchPattern, enumerationOptions);

        public static string[] GetFileSystemEntries(string path) => GetFileSystemEntries(path, "*");
        public static string[] GetFileSystemEntries(string path, string searchPattern) =>
            GetFileSystemEntries(path, searchPattern, SearchOption.TopDirectoryOnly);
        public static string[] GetFileSystemEntries(string path, string searchPattern, SearchOption searchOption) =>
            GetFileSystemEntries(path, searchPattern, EnumerationOptions.For(searchOption));
        public static string[] GetFileSystemEntries(string path, string searchPattern,
            EnumerationOptions enumerationOptions) => Search(path, searchPattern, enumerationOptions, entry => true);

        public static IEnumerable<string> EnumerateFileSystemEntries(string path) => GetFileSystemEntries(path, "*");
        public static IEnumerable<string> EnumerateFileSystemEntries(string path, string searchPattern) =>
            GetFileSystemEntries(path, searchPattern, SearchOption.TopDirectoryOnly);
        public static IEnumerable<string> EnumerateFileSystemEntries(string path, string searchPattern,
            SearchOption searchOption) =>
            GetFileSystemEntries(path, searchPattern, EnumerationOptions.For(searchOption));
        public static IEnumerable<string> EnumerateFileSystemEntries(string path, string searchPattern,
            EnumerationOptions enumerationOptions) => GetFileSystemEntries(path, searchPattern, enumerationOptions);

        public static DateTime GetCreationTime(string path) => File.GetCreationTime(path);
        public static DateTime GetCreationTimeUtc(string path) => File.GetCreationTimeUtc(path);
        public static DateTime GetLastWriteTime(string path) => File.GetLastWriteTime(path);
        public static DateTime GetLastWriteTimeUtc(string path) => File.GetLastWriteTimeUtc(path);
        public static DateTime GetLastAccessTime(string path) => File.GetLastAccessTime(path);

        public static void SetLastWriteTime(string path, DateTime lastWriteTime) =>
            File.SetLastWriteTime(path, lastWriteTime);
        public static FileSystemInfo CreateSymbolicLink(string path, string pathToTarget) =>
            new DirectoryInfo(File.CreateSymbolicLink(path, pathToTarget).FullName);

        private static string[] Search(string path, string searchPattern, EnumerationOptions options,
            Predicate<string> isWanted)
        {
            bool ignoresCase = Throw.NotNull(options, nameof(options)).MatchCasing == MatchCasing.CaseInsensitive;
            string pattern = Path.GetFileName(Throw.NotNull(searchPattern, nameof(searchPattern)));
            pattern = pattern == "" || pattern == "*.*" ? "*" : ignoresCase ? pattern.ToUpperInvariant() : pattern;
            var folders = new Queue<KeyValuePair<string, int>>();
            var found = new List<string>();
            folders.Enqueue(KeyValuePair.Create(Path.Join(NativeFile.Valid(path), Path.GetDirectoryName(searchPattern)),
                options.RecurseSubdirectories ? options.MaxRecursionDepth : 0));
            while (folders.TryDequeue(out KeyValuePair<string, int> folder))
            {
                int result = NativeFile.List(folder.Key, out string names);
                if (options.IgnoreInaccessible && NativeFile.Classify(-result) == FileFault.Denied)
                {
                    continue;
                }
                NativeFile.Check(result, folder.Key, true);
                foreach (string name in names.Split('/', StringSplitOptions.RemoveEmptyEntries))
                {
                    string entry = Path.Join(folder.Key, name);
                    if (options.AttributesToSkip != 0 && (File.GetAttributes(entry) & options.AttributesToSkip) != 0)
                    {
                        continue;
                    }
                    if (Matches(ignoresCase ? name.ToUpperInvariant() : name, pattern) && isWanted(entry))
                    {
                        found.Add(entry);
                    }
                    if (folder.Value > 0 && Exists(entry) && !NativeFile.StatusOf(entry).IsLink)
                    {
                        folders.Enqueue(KeyValuePair.Create(entry, folder.Value - 1));
                    }
                }
            }
            return found.ToArray();
        }

        private static bool Matches(string name, string pattern)
        {
            int at = 0;
            int star = -1;
            for (int i = 0, resume = 0; i < name.Length;)
            {
                if (at < pattern.Length && pattern[at] == '*')
                {
                    star = ++at;
                    resume = i;
                }
                else if (at < pattern.Length && (pattern[at] == '?' || pattern[at] == name[i]))
                {
                    at++;
                    i++;
                }
                else if (star < 0)
                {
                    return false;
                }
                else
                {
                    at = star;
                    i = ++resume;
                }
            }
            return pattern.Substring(at).TrimStart('*') == "";
        }
    }
}
