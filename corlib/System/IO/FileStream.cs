namespace System.IO
{
    /// <summary>The buffer holds either bytes read ahead or bytes yet to be written.</summary>
    public unsafe class FileStream : Stream
    {
        private const int BufferSize = OpenFile.BufferSize;

        private readonly OpenFile _file = new OpenFile();
        private readonly FileAccess _access;
        private readonly int _directSize;

        // A stream that appends may not touch what the file held before.
        private readonly long _firstPosition;
        private int _filled;

        public FileStream(string path, FileMode mode)
            : this(path, mode, mode == FileMode.Append ? FileAccess.Write : FileAccess.ReadWrite) { }

        public FileStream(string path, FileMode mode, FileAccess access) : this(path, mode, access, FileShare.Read) { }

        public FileStream(string path, FileMode mode, FileAccess access, FileShare share)
            : this(path, mode, access, share, BufferSize) { }

        public FileStream(string path, FileMode mode, FileAccess access, FileShare share, int bufferSize)
            : this(path, mode, access, share, bufferSize, FileOptions.None) { }

        public FileStream(string path, FileMode mode, FileAccess access, FileShare share, int bufferSize, bool useAsync)
            : this(path, mode, access, share, bufferSize) { }

        public FileStream(string path, FileMode mode, FileAccess access, FileShare share, int bufferSize,
            FileOptions options) : this(path, mode, access, share, bufferSize, options, NativeFile.ReadAndWrite) { }

        public FileStream(string path, FileStreamOptions options)
            : this(path, Throw.NotNull(options, nameof(options)).Mode, options.Access, options.Share,
            options.BufferSize, options.Options, options.UnixCreateMode ?? NativeFile.ReadAndWrite) { }

        internal FileStream(string path, FileMode mode, FileAccess access, FileShare share, int bufferSize,
            FileOptions options, UnixFileMode permissions)
        {
            Name = Path.GetFullPath(path);
            if ((share & ~(FileShare.ReadWrite | FileShare.Delete | FileShare.Inheritable)) != 0)
            {
                Throw.OutOfRange(nameof(share));
            }
            Throw.IfNegative(bufferSize, nameof(bufferSize));
            if (mode < FileMode.CreateNew || mode > FileMode.Append || access < FileAccess.Read ||
                access > FileAccess.ReadWrite)
            {
                Throw.OutOfRange(access < FileAccess.Read || access > FileAccess.ReadWrite ? nameof(access)
                    : nameof(mode));
            }
            if (mode == FileMode.Append ? access != FileAccess.Write
                : access == FileAccess.Read && mode != FileMode.Open && mode != FileMode.OpenOrCreate)
            {
                Throw.Argument("The mode " + mode + " does not go with the access " + access + ".",
                    nameof(access));
            }
            var request = new OpenRequest
            {
                Mode = mode,
                Access = access,
                Share = share,
                Permissions = permissions,
                DeletesOnClose = (options & FileOptions.DeleteOnClose) != 0,
            };
            NativeFile.Check(NativeFile.Open(_file, Name, ref request), Name);
            _access = access;
            _directSize = bufferSize <= 1 ? 0 : BufferSize;
            _firstPosition = _file.Offset;
        }

        ~FileStream()
        {
            // A derived class's field initialisers run first, and one may have thrown.
            if (_file != null)
            {
                Dispose(false);
                NativeFile.Abandon(_file);
            }
        }

        public virtual string Name { get; }
        public override bool CanRead => IsOpen && (_access & FileAccess.Read) != 0;
        public override bool CanWrite => IsOpen && (_access & FileAccess.Write) != 0;
        public override bool CanSeek => IsOpen && _file.IsSeekable;

        public override long Length
        {
            get
            {
                Require(CanSeek, "seeking");
                NativeFile.Check(NativeFile.Status(null, _file.Descriptor, out FileStatus status), Name);
                return Math.Max(status.Length, _file.IsDirty ? Position : 0);
            }
        }

        public override long Position
        {
            get
            {
                Require(CanSeek, "seeking");
                return _file.Offset + _file.Used;
            }

            set
            {
                Throw.IfNegative(value, nameof(value));
                Require(CanSeek, "seeking");
                if (value < _firstPosition)
                {
                    throw new IOException("'" + Name + "' is open for appending, from " + _firstPosition + " on.");
                }
                if (!_file.IsDirty && value >= _file.Offset && value <= _file.Offset + _filled)
                {
                    _file.Used = (int)(value - _file.Offset);
                }
                else
                {
                    Drain();
                    _file.Offset = value;
                }
            }
        }

        // A derived stream may change the bytes on their way, so the engine must not go round it.
        internal override OpenFile Destination => GetType() == typeof(FileStream) ? _file : null;

        private bool IsOpen => _file.Descriptor >= 0;
        private long SystemOffset => _file.IsSeekable ? _file.Offset : -1;

        public override long Seek(long offset, SeekOrigin origin) => Position = Target(offset, origin);
        public override void Flush() => Flush(false);

        public virtual void Flush(bool flushToDisk)
        {
            Require(true, null);
            if (_file.IsDirty)
            {
                Drain();
            }
            if (flushToDisk && _file.IsSeekable)
            {
                NativeFile.Check(NativeFile.Synchronise(_file.Descriptor), Name);
            }
        }

        public override void SetLength(long value)
        {
            Throw.IfNegative(value, nameof(value));
            Require(CanSeek && CanWrite, "resizing");
            if (value < _firstPosition)
            {
                throw new IOException("'" + Name + "' is open for appending, so it cannot lose what it held.");
            }
            Drain();
            NativeFile.Check(NativeFile.Resize(_file.Descriptor, value), Name);
            _file.Offset = Math.Min(_file.Offset, value);
        }

        public override int ReadByte()
        {
            byte value;
            return _file.Used < _filled ? _file.Buffer[_file.Used++]
                : Take(new Span<byte>(&value, 1)) == 0 ? -1 : value;
        }

        public override int Read(byte[] buffer, int offset, int count) => Take(Part(buffer, offset, count));
        public override int Read(Span<byte> buffer) => Take(buffer);
        public override void WriteByte(byte value) => Put(new Span<byte>(&value, 1));
        public override void Write(byte[] buffer, int offset, int count) => Put(Part(buffer, offset, count));
        public override void Write(ReadOnlySpan<byte> buffer) => Put(buffer);

        protected override void Dispose(bool disposing)
        {
            if (!disposing || !IsOpen)
            {
                return;
            }
            try
            {
                Drain();
            }
            catch (Exception failure) when (failure is IOException || failure is UnauthorizedAccessException)
            {
                NativeFile.Close(_file);
                throw;
            }

            // A network file system may report a failed write only now.
            NativeFile.Check(NativeFile.Close(_file), Name);
        }

        private void Require(bool isAble, string action)
        {
            if (!IsOpen || !isAble)
            {
                throw !IsOpen ? new ObjectDisposedException(null, "The file has been closed.")
                    : Unsupported(action);
            }
        }

        /// <summary>Empties the buffer, and keeps the position. Bytes that a full disk refuses stay in the buffer,
        /// so that a later call can write them.</summary>
        private void Drain()
        {
            OpenFile file = _file;
            int count = file.Used;
            long result = file.IsDirty
                ? NativeFile.Write(file.Descriptor, file.Buffer.AsSpan(0, count).Pointer, count, SystemOffset) : 0;

            // A pipe may have taken some of them, and must not get those twice.
            if (result >= 0 || !file.IsSeekable)
            {
                file.Offset += count;
                file.Used = _filled = 0;
                file.IsDirty = false;
            }
            NativeFile.Check(result, Name);
        }

        private void Send(ReadOnlySpan<byte> bytes) =>
            _file.Offset +=
            NativeFile.Check(NativeFile.Write(_file.Descriptor, bytes.Pointer, bytes.Length, SystemOffset), Name);

        private int Receive(Span<byte> bytes) =>
            (int)NativeFile.Check(NativeFile.Read(_file.Descriptor, bytes.Pointer, bytes.Length, SystemOffset), Name);

        private int Take(Span<byte> bytes)
        {
            Require(CanRead, "reading");
            if (_file.Used >= _filled)
            {
                Drain();
                if (bytes.Length >= _directSize)
                {
                    int received = Receive(bytes);
                    _file.Offset += received;
                    return received;
                }
                _filled = Receive(_file.Buffer);
            }
            int count = Math.Min(bytes.Length, _filled - _file.Used);
            _file.Buffer.AsSpan(_file.Used, count).CopyTo(bytes);
            _file.Used += count;

            // Many programs count on one read of a file to fill their buffer.
            return _file.IsSeekable && count > 0 && count < bytes.Length ? count + Take(bytes.Slice(count)) : count;
        }

        private void Put(ReadOnlySpan<byte> bytes)
        {
            Require(CanWrite, "writing");
            if (!_file.IsDirty || bytes.Length > BufferSize - _file.Used)
            {
                Drain();
            }
            if (bytes.Length >= _directSize)
            {
                Send(bytes);
                return;
            }
            bytes.CopyTo(_file.Buffer.AsSpan(_file.Used));
            _file.Used += bytes.Length;
            _file.IsDirty = true;
        }
    }
}
