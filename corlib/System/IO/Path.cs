using System.Collections.Generic;

namespace System.IO
{
    public static class Path
    {
        public static readonly char DirectorySeparatorChar = '/';
        public static readonly char AltDirectorySeparatorChar = '/';
        public static readonly char VolumeSeparatorChar = '/';
        public static readonly char PathSeparator = ':';
        public static readonly char[] InvalidPathChars = GetInvalidPathChars();

        public static char[] GetInvalidPathChars() => new[] { '\0' };
        public static char[] GetInvalidFileNameChars() => new[] { '\0', '/' };
        public static bool Exists(string path) => NativeFile.StatusOf(path).Kind != FileKind.Missing;
        public static bool IsPathRooted(string path) => path != null && path.StartsWith('/');
        public static bool IsPathFullyQualified(string path) => IsPathRooted(Throw.NotNull(path, nameof(path)));
        public static bool EndsInDirectorySeparator(string path) => path != null && path.EndsWith('/');

        public static string TrimEndingDirectorySeparator(string path) =>
            EndsInDirectorySeparator(path) && path.Length > 1 ? path.Substring(0, path.Length - 1) : path;

        public static string GetPathRoot(string path) =>
            string.IsNullOrEmpty(path) ? null : IsPathRooted(path) ? "/" : "";

        public static string GetFileName(string path) => path?.Substring(path.LastIndexOf('/') + 1);
        public static bool HasExtension(string path) => !string.IsNullOrEmpty(GetExtension(path));

        public static string GetExtension(string path) =>
            path == null ? null : path.EndsWith('.') ? "" : path.Substring(StemLength(path));

        public static string GetFileNameWithoutExtension(string path) =>
            GetFileName(path?.Substring(0, StemLength(path)));

        public static string ChangeExtension(string path, string extension) => string.IsNullOrEmpty(path) ? path
            : path.Substring(0, StemLength(path)) + (extension == null || extension.StartsWith('.') ? ""
            : ".") + extension;

        public static string GetDirectoryName(string path)
        {
            if (string.IsNullOrEmpty(path) || path == "/")
            {
                return null;
            }
            return GetPathRoot(path) + string.Join("/", Parts(path.Substring(0, path.LastIndexOf('/') + 1)));
        }

        public static string Combine(string path1, string path2)
        {
            Throw.IfNull(path1, nameof(path1));
            return IsPathRooted(Throw.NotNull(path2, nameof(path2))) ? path2 : Join(path1, path2);
        }

        public static string Join(string path1, string path2) => string.IsNullOrEmpty(path1) ||
            string.IsNullOrEmpty(path2) || path1.EndsWith('/') || path2.StartsWith('/') ? path1 + path2
            : path1 + "/" + path2;

        public static string Combine(string path1, string path2, string path3) => Combine(Combine(path1, path2), path3);

        public static string Combine(string path1, string path2, string path3, string path4) =>
            Combine(Combine(path1, path2, path3), path4);

        public static string Combine(params string[] paths) =>
            Combine(new ReadOnlySpan<string>(Throw.NotNull(paths, nameof(paths))));

        public static string Combine(ReadOnlySpan<string> paths)
        {
            string whole = "";
            foreach (string path in paths)
            {
                whole = Combine(whole, path);
            }
            return whole;
        }

        public static string Join(string path1, string path2, string path3) => Join(Join(path1, path2), path3);

        public static string Join(string path1, string path2, string path3, string path4) =>
            Join(Join(path1, path2, path3), path4);

        public static string Join(params string[] paths) =>
            Join(new ReadOnlySpan<string>(Throw.NotNull(paths, nameof(paths))));

        public static string Join(ReadOnlySpan<string> paths)
        {
            string whole = "";
            foreach (string path in paths)
            {
                whole = Join(whole, path);
            }
            return whole;
        }

        public static string GetFullPath(string path, string basePath) => IsPathFullyQualified(basePath)
            ? GetFullPath(Combine(basePath, path))
            : throw new ArgumentException("The base path has to be absolute.", nameof(basePath));

        public static string GetFullPath(string path)
        {
            var kept = new List<string>();
            foreach (string part in Parts(IsPathRooted(NativeFile.Valid(path)) ? path
                : Join(Directory.GetCurrentDirectory(), path)))
            {
                if (part == "..")
                {
                    kept.SetCount(Math.Max(kept.Count - 1, 0));
                }
                else if (part != ".")
                {
                    kept.Add(part);
                }
            }
            return "/" + string.Join("/", kept) + (kept.Count != 0 && path.EndsWith('/') ? "/" : "");
        }

        public static string GetRelativePath(string relativeTo, string path)
        {
            string[] from = Parts(GetFullPath(relativeTo));
            string[] to = Parts(GetFullPath(path));
            int shared = 0;
            while (shared < from.Length && shared < to.Length && from[shared] == to[shared])
            {
                shared++;
            }
            string relative = "";
            for (int i = shared; i < from.Length; i++)
            {
                relative = Join(relative, "..");
            }
            relative = Join(relative, Join(to.AsSpan(shared)));
            return relative == "" ? "." : shared < to.Length && path.EndsWith('/') ? relative + "/" : relative;
        }

        public static string GetTempPath()
        {
            string folder = Environment.GetEnvironmentVariable("TMPDIR");
            return string.IsNullOrEmpty(folder) ? "/tmp/" : folder.TrimEnd('/') + "/";
        }

        public static string GetRandomFileName() =>
            Convert.ToHexString(Environment.RandomBytes(6)).ToLowerInvariant().Remove(11).Insert(8, ".");

        public static string GetTempFileName()
        {
            string path = GetTempPath() + "tmp" + GetRandomFileName().Remove(8) + ".tmp";
            new FileStream(path, FileMode.CreateNew, FileAccess.Write, FileShare.Read, 0, 0,
                NativeFile.ReadAndWrite & NativeFile.OwnerOnly).Dispose();
            return path;
        }

        public static ReadOnlySpan<char> GetDirectoryName(ReadOnlySpan<char> path) => GetDirectoryName(path.ToString());
        public static ReadOnlySpan<char> GetExtension(ReadOnlySpan<char> path) => GetExtension(path.ToString());
        public static ReadOnlySpan<char> GetFileName(ReadOnlySpan<char> path) => GetFileName(path.ToString());

        public static ReadOnlySpan<char> GetFileNameWithoutExtension(ReadOnlySpan<char> path) =>
            GetFileNameWithoutExtension(path.ToString());

        public static string Join(ReadOnlySpan<char> path1, ReadOnlySpan<char> path2) =>
            Join(path1.ToString(), path2.ToString());
        public static string Join(ReadOnlySpan<char> path1, ReadOnlySpan<char> path2, ReadOnlySpan<char> path3) =>
            Join(Join(path1, path2), path3.ToString());
        public static bool HasExtension(ReadOnlySpan<char> path) => HasExtension(path.ToString());
        public static bool IsPathRooted(ReadOnlySpan<char> path) => IsPathRooted(path.ToString());

        private static string[] Parts(string path) => path.Split('/', StringSplitOptions.RemoveEmptyEntries);

        private static int StemLength(string path) =>
            path.LastIndexOf('.') > path.LastIndexOf('/') ? path.LastIndexOf('.') : path.Length;
    }
}
