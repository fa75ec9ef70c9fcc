using System.Collections.Generic;
using System.Text;

namespace System.IO
{
    public static partial class File
    {
        public static bool Exists(string path) => Path.Exists(path) && !Directory.Exists(path);
        public static FileStream Create(string path) => Create(path, OpenFile.BufferSize);
        public static FileStream Create(string path, int bufferSize) => Create(path, bufferSize, FileOptions.None);

        public static FileStream Open(string path, FileMode mode) =>
            Open(path, mode, mode == FileMode.Append ? FileAccess.Write : FileAccess.ReadWrite);

        public static FileStream Open(string path, FileMode mode, FileAccess access) =>
            Open(path, mode, access, FileShare.None);

        public static FileStream Open(string path, FileMode mode, FileAccess access, FileShare share) =>
            new FileStream(path, mode, access, share);

        public static FileStream OpenRead(string path) => new FileStream(path, FileMode.Open, FileAccess.Read);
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
                    : FileMode.CreateNew, FileAccess.Write, FileShare.None, 0, 0, permissions))
                {
                    // Where there are no locks, cutting it afterwards loses nothing if the two names are of one file.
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
            if (!Exists(NativeFile.Valid(sourceFileName)))
            {
                throw new FileNotFoundException("There is no file '" + sourceFileName + "'.", sourceFileName);
            }
            if (Path.Exists(NativeFile.Valid(destFileName)) && (!overwrite || Directory.Exists(destFileName) &&
                !NativeFile.StatusOf(destFileName).IsLink))
            {
                if (Path.GetFullPath(sourceFileName) == Path.GetFullPath(destFileName))
                {
                    return;
                }
                throw new IOException("The name '" + destFileName + "' is taken.");
            }
            int result = NativeFile.Rename(sourceFileName, destFileName);
            if (NativeFile.Classify(-result) == FileFault.OtherDevice)
            {
                Copy(sourceFileName, destFileName, overwrite);
                Delete(sourceFileName);
            }
            else
            {
                NativeFile.Check(result, destFileName);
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
            using (Stream file = new FileStream(path, FileMode.Create, FileAccess.Write))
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

        /// <summary>As on .NET for Linux, it is the earlier of the last write and the last change of status.</summary>
        public static DateTime GetCreationTimeUtc(string path)
        {
            FileStatus status = NativeFile.StatusOf(path);
            return status.Kind == FileKind.Missing ? DateTime.FromFileTimeUtc(0)
                : DateTime.UnixEpoch.AddTicks(Math.Min(status.Written, status.Changed));
        }

        /// <summary>Linux cannot set a time of creation, so this sets that of the last write.</summary>
        public static void SetCreationTime(string path, DateTime creationTime) => SetLastWriteTime(path, creationTime);

        public static void SetCreationTimeUtc(string path, DateTime creationTimeUtc) =>
            SetLastWriteTimeUtc(path, creationTimeUtc);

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

        public static void AppendAllBytes(string path, byte[] bytes) =>
            AppendAllBytes(path, new ReadOnlySpan<byte>(Throw.NotNull(bytes, nameof(bytes))));

        public static void AppendAllBytes(string path, ReadOnlySpan<byte> bytes)
        {
            using (Stream file = new FileStream(path, FileMode.Append))
            {
                file.Write(bytes);
            }
        }

        public static void Replace(string sourceFileName, string destinationFileName, string destinationBackupFileName)
        {
            if (((GetAttributes(sourceFileName) | GetAttributes(destinationFileName)) & FileAttributes.Directory) != 0)
            {
                throw new UnauthorizedAccessException("Only a file can replace or be replaced.");
            }
            if (Path.GetFullPath(sourceFileName) == Path.GetFullPath(destinationFileName))
            {
                throw new IOException("'" + sourceFileName + "' cannot replace itself.");
            }

            // A second name for the old file needs no lock on it, and keeps the destination in place throughout.
            if (destinationBackupFileName != null)
            {
                string backup = Path.GetFullPath(destinationBackupFileName);
                if (backup == Path.GetFullPath(sourceFileName) || backup == Path.GetFullPath(destinationFileName))
                {
                    throw new IOException("The backup needs a name of its own, not '" + backup + "'.");
                }
                Delete(backup);
                if (NativeFile.MakeHardLink(backup, destinationFileName) < 0)
                {
                    Copy(destinationFileName, backup);
                }
            }
            Move(sourceFileName, destinationFileName, true);
        }
    }
}
