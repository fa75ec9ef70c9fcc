using System.Runtime.CompilerServices;

namespace System.IO
{
    /// <summary>The system's files. A negative result is an error number, which Check turns into an
    /// exception.</summary>
    internal static unsafe class NativeFile
    {
        public const UnixFileMode ReadAndWrite = (UnixFileMode)0x1B6;
        public const UnixFileMode OwnerOnly = (UnixFileMode)0x1C0;
        public const UnixFileMode Everyone = (UnixFileMode)0x1FF;

        public static string Valid(string path)
        {
            ArgumentException.ThrowIfNullOrEmpty(path, nameof(path));
            return !path.Contains('\0') ? path : throw new ArgumentException("The path holds U+0000.", nameof(path));
        }

        public static FileStatus StatusOf(string path)
        {
            FileStatus status = default(FileStatus);
            if (!string.IsNullOrEmpty(path) && !path.Contains('\0'))
            {
                Status(path, -1, out status);
            }
            return status;
        }

        public static long Check(long result, string path, bool isDirectory = false) =>
            result >= 0 ? result : throw Failure((int)-result, Path.GetFullPath(path), isDirectory);

        /// <summary>Here and in the next two, file is an OpenFile.</summary>
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int Open(object file, string path, ref OpenRequest request);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int Close(object file);

        /// <summary>Writes what is buffered and closes the file, and reports nothing.</summary>
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void Abandon(object file);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern long Read(int file, void* bytes, int count, long offset);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern long Write(int file, void* bytes, int count, long offset);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int Resize(int file, long length);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int Synchronise(int file);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int Status(string path, int file, out FileStatus status);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int SetTimes(string path, long accessed, long written);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int SetMode(string path, UnixFileMode permissions);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int Delete(string path, bool isDirectory);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int Rename(string from, string to);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int MakeLink(string path, string target);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int MakeHardLink(string path, string target);

        /// <summary>Returns null for anything but a symbolic link.</summary>
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern string ReadLink(string path);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int MakeDirectory(string path, UnixFileMode permissions);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int SetDirectory(string path);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern string GetDirectory();

        /// <summary>Gives the names in a directory, each followed by a slash.</summary>
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int List(string path, out string names);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern FileFault Classify(int error);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern string Describe(int error);

        private static Exception Failure(int error, string path, bool isDirectory)
        {
            FileFault fault = Classify(error);
            if (fault == FileFault.NotFound && !isDirectory && Directory.Exists(Path.GetDirectoryName(path)))
            {
                return new FileNotFoundException("There is no file '" + path + "'.", path);
            }
            switch (fault)
            {
                case FileFault.NotFound:
                case FileFault.NotDirectory:
                    return new DirectoryNotFoundException("A directory is missing on the way to '" + path + "'.");
                case FileFault.Denied:
                    return new UnauthorizedAccessException("The system refuses this use of '" + path + "'.");
                case FileFault.Exists:
                    return new IOException("The name '" + path + "' is taken.", error);
                case FileFault.Locked:
                    return new IOException("'" + path + "' is open elsewhere, and the two uses cannot share it.",
                        error);
                case FileFault.TooLong:
                    return new PathTooLongException("The path '" + path + "', or a name in it, is too long.");
                default:
                    return new IOException(Describe(error) + " : '" + path + "'", error);
            }
        }
    }
}
