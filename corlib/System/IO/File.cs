using System.Collections.Generic;
using System.Text;

namespace System.IO
{
    public static partial class File
    {
        public static bool Exists(string path) => Path.Exists(path) && !Directory.Exists(path);
        public static FileStream Create(string path) => new FileStream(path, FileMode.Create);
        public static FileStream Create(string path, int bufferSize) => Create(path);
        public static FileStream Open(string path, FileMode mode) => new FileStream(path, mode);

        public static FileStream Open(string path, FileMode mode, FileAccess access) =>
            new FileStream(path, mode, access);

        public static FileStream Open(string path, FileMode mode, FileAccess access, FileShare share) =>
            new FileStream(path, mode, access, share);

        public static FileStream OpenRead(string path) => Open(path, FileMode.Open, FileAccess.Read);
        public static FileStream Open(string path, FileStreamOptions options) => new FileStream(path, options);
        public static FileStream OpenWrite(string path) => Open(path, FileMode.OpenOrCreate, FileAccess.Write);
        public static StreamReader OpenText(string path) => new StreamReader(path);
        public static StreamWriter CreateText(string path) => new StreamWriter(path);
        public static StreamWriter AppendText(string path) => new StreamWriter(path, true);

        public static void Delete(string path)
        {
            int result = NativeFile.Delete(NativeFile.Valid(path), false);
            if (NativeFile.Classify(-result) != FileFault.NotFound ||
                !Directory.Exists(Path.GetDirectoryName(Path.GetFullPath(path))))
            {
                NativeFile.Check(result, path);
            }
        }

        public static void Copy(string sourceFileName, string destFileName) =>
            Copy(sourceFileName, destFileName, false);

        public static void Move(string sourceFileName, string destFileName) =>
            Move(sourceFileName, destFileName, false);

        public static void Copy(string sourceFileName, string destFileName, bool overwrite)
        {
            using (Stream source = OpenRead(sourceFileName))
            {
                FileStatus status = NativeFile.StatusOf(sourceFileName);
                UnixFileMode permissions = status.Mode & NativeFile.Everyone;
                using (Stream copy = new FileStream(destFileName, overwrite ? FileMode.OpenOrCreate
                    : FileMode.CreateNew, FileAccess.Write, 0, 0, permissions))
                {
                    // Cutting it afterwards loses nothing if the two names are of one file.
                    source.CopyTo(copy);
                    if (copy.CanSeek)
                    {
                        copy.SetLength(copy.Position);
                        // A file system may refuse these, and the copy is still good.
                        NativeFile.SetMode(destFileName, permissions);
                        NativeFile.SetTimes(destFileName, status.Accessed, status.Written);
                    }
                }
            }
        }

        public static void Move(string sourceFileName, string destFileName, bool overwrite)
        {
            if ((!overwrite && Path.Exists(destFileName)) || !Exists(sourceFileName) ||
                NativeFile.Rename(sourceFileName, NativeFile.Valid(destFileName)) < 0)
            {
                Copy(sourceFileName, destFileName, overwrite);
                Delete(sourceFileName);
            }
        }

        public static byte[] ReadAllBytes(string path)
        {
            using (Stream file = OpenRead(path))
            {
                var content = new MemoryStream(file.CanSeek ? (int)Math.Min(file.Length, Array.MaxLength) : 0);
                file.CopyTo(content);
                return content.Length == content.Capacity ? content.GetBuffer() : content.ToArray();
            }
        }

        public static void WriteAllBytes(string path, byte[] bytes) =>
            WriteAllBytes(path, new ReadOnlySpan<byte>(Throw.NotNull(bytes, nameof(bytes))));

        public static void WriteAllBytes(string path, ReadOnlySpan<byte> bytes)
        {
            using (Stream file = Open(path, FileMode.Create, FileAccess.Write))
            {
                file.Write(bytes);
            }
        }

        public static string ReadAllText(string path) => ReadAllText(path, Encoding.UTF8);

        public static string ReadAllText(string path, Encoding encoding)
        {
            using (var reader = new StreamReader(path, encoding))
            {
                return reader.ReadToEnd();
            }
        }

        public static string[] ReadAllLines(string path) => ReadAllLines(path, Encoding.UTF8);

        public static string[] ReadAllLines(string path, Encoding encoding) =>
            new List<string>(ReadLines(path, encoding)).ToArray();

        public static IEnumerable<string> ReadLines(string path) => ReadLines(path, Encoding.UTF8);

        public static IEnumerable<string> ReadLines(string path, Encoding encoding)
        {
            OpenRead(path).Dispose();
            return Lines(path, encoding);
        }

        public static void WriteAllText(string path, string contents) =>
            WriteAllText(path, contents, Encoding.ForWriting);

        public static void WriteAllText(string path, string contents, Encoding encoding)
        {
            using (var writer = new StreamWriter(path, false, encoding))
            {
                writer.Write(contents);
            }
        }

        public static void WriteAllLines(string path, IEnumerable<string> contents) =>
            WriteAllLines(path, contents, Encoding.ForWriting);

        public static void WriteAllLines(string path, IEnumerable<string> contents, Encoding encoding)
        {
            Throw.IfNull(contents, nameof(contents));
            using (var writer = new StreamWriter(path, false, encoding))
            {
                foreach (string line in contents)
                {
                    writer.WriteLine(line);
                }
            }
        }

        public static void AppendAllText(string path, string contents) =>
            AppendAllText(path, contents, Encoding.ForWriting);

        public static void AppendAllText(string path, string contents, Encoding encoding)
        {
            using (var writer = new StreamWriter(path, true, encoding))
            {
                writer.Write(contents);
            }
        }

        public static void AppendAllLines(string path, IEnumerable<string> contents) =>
            AppendAllLines(path, contents, Encoding.ForWriting);

        public static void AppendAllLines(string path, IEnumerable<string> contents, Encoding encoding)
        {
            Throw.IfNull(contents, nameof(contents));
            using (var writer = new StreamWriter(path, true, encoding))
            {
                foreach (string line in contents)
                {
                    writer.WriteLine(line);
                }
            }
        }

        public static void WriteAllLines(string path, string[] contents) =>
            WriteAllLines(path, contents, Encoding.ForWriting);

        public static void WriteAllLines(string path, string[] contents, Encoding encoding) =>
            WriteAllLines(path, (IEnumerable<string>)contents, encoding);

        public static FileAttributes GetAttributes(string path)
        {
            NativeFile.Check(NativeFile.Status(NativeFile.Valid(path), -1, out FileStatus status), path);
            FileAttributes found = (status.Kind == FileKind.Directory ? FileAttributes.Directory
                : 0) | (status.IsReadOnly ? FileAttributes.ReadOnly : 0) | (status.IsLink ? FileAttributes.ReparsePoint
                : 0) | (Path.GetFileName(path).StartsWith('.') ? FileAttributes.Hidden : 0);
            return found == 0 ? FileAttributes.Normal : found;
        }

        public static void SetAttributes(string path, FileAttributes fileAttributes) =>
            SetUnixFileMode(path, (fileAttributes & FileAttributes.ReadOnly) == 0
            ? GetUnixFileMode(path) | UnixFileMode.UserWrite
            : GetUnixFileMode(path) & ~(UnixFileMode.UserWrite | UnixFileMode.GroupWrite | UnixFileMode.OtherWrite));
        public static void SetUnixFileMode(string path, UnixFileMode mode) =>
            NativeFile.Check(NativeFile.SetMode(NativeFile.Valid(path), mode), path);

        public static UnixFileMode GetUnixFileMode(string path)
        {
            NativeFile.Check(NativeFile.Status(NativeFile.Valid(path), -1, out FileStatus status), path);
            return status.Mode;
        }

        public static FileSystemInfo CreateSymbolicLink(string path, string pathToTarget)
        {
            NativeFile.Check(NativeFile.MakeLink(NativeFile.Valid(path), NativeFile.Valid(pathToTarget)), path);
            return new FileInfo(path);
        }

        public static FileSystemInfo ResolveLinkTarget(string linkPath, bool returnFinalTarget) =>
            new FileInfo(linkPath).ResolveLinkTarget(returnFinalTarget);

        public static DateTime GetCreationTime(string path) => GetCreationTimeUtc(path).ToLocalTime();

        public static DateTime GetCreationTimeUtc(string path) => GetLastWriteTimeUtc(path);

        public static DateTime GetLastWriteTime(string path) => GetLastWriteTimeUtc(path).ToLocalTime();

        public static DateTime GetLastWriteTimeUtc(string path) => Path.Exists(path)
            ? DateTime.UnixEpoch.AddTicks(NativeFile.StatusOf(path).Written) : DateTime.FromFileTimeUtc(0);

        public static DateTime GetLastAccessTime(string path) => GetLastAccessTimeUtc(path).ToLocalTime();

        public static DateTime GetLastAccessTimeUtc(string path) => Path.Exists(path)
            ? DateTime.UnixEpoch.AddTicks(NativeFile.StatusOf(path).Accessed) : DateTime.FromFileTimeUtc(0);

        public static void SetLastWriteTime(string path, DateTime time) =>
            SetLastWriteTimeUtc(path, time.ToUniversalTime());

        public static void SetLastAccessTime(string path, DateTime time) =>
            SetLastAccessTimeUtc(path, time.ToUniversalTime());

        public static void SetLastWriteTimeUtc(string path, DateTime time) =>
            SetTimes(path, GetLastAccessTimeUtc(path), time);

        public static void SetLastAccessTimeUtc(string path, DateTime time) =>
            SetTimes(path, time, GetLastWriteTimeUtc(path));

        private static void SetTimes(string path, DateTime accessed, DateTime written) =>
            NativeFile.Check(NativeFile.SetTimes(NativeFile.Valid(path), (accessed - DateTime.UnixEpoch).Ticks,
            (written - DateTime.UnixEpoch).Ticks), path);

        private static IEnumerable<string> Lines(string path, Encoding encoding)
        {
            using (var reader = new StreamReader(path, encoding))
            {
                for (string line; (line = reader.ReadLine()) != null;)
                {
                    yield return line;
                }
            }
        }

        public static FileStream Create(string path, int bufferSize, FileOptions options) =>
            new FileStream(path, FileMode.Create, FileAccess.ReadWrite, FileShare.None, bufferSize, options);

        public static void AppendAllBytes(string path, byte[] bytes)
        {
            using (Stream file = Open(path, FileMode.Append))
            {
                file.Write(Throw.NotNull(bytes, nameof(bytes)));
            }
        }

        public static void Replace(string sourceFileName, string destinationFileName, string destinationBackupFileName)
        {
            OpenRead(sourceFileName).Dispose();
            OpenRead(destinationFileName).Dispose();
            if (destinationBackupFileName != null)
            {
                Copy(destinationFileName, destinationBackupFileName, true);
            }
            Move(sourceFileName, destinationFileName, true);
        }
    }
}
