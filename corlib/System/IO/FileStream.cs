namespace System.IO
{
    /// <summary>Takes no locks, whatever the FileShare. The buffer holds either bytes read ahead or bytes yet to be
    /// written.</summary>
    public unsafe class FileStream : Stream
    {
        private const int BufferSize = 4096;

        private readonly FileAccess _access;
        private readonly bool _isSeekable;
        private readonly bool _deletesOnClose;
        private readonly int _directSize;
        private readonly byte[] _buffer = new byte[BufferSize];
        private int _file = -1;
        private long _bufferOffset;
        private int _next;
        private int _filled;
        private bool _isDirty;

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
            FileOptions options) : this(path, mode, access, bufferSize, options, NativeFile.ReadAndWrite) { }

        public FileStream(string path, FileStreamOptions options)
            : this(path, Throw.NotNull(options, nameof(options)).Mode, options.Access, options.BufferSize,
            options.Options, options.UnixCreateMode ?? NativeFile.ReadAndWrite) { }

        internal FileStream(string path, FileMode mode, FileAccess access, int bufferSize, FileOptions options,
            UnixFileMode permissions)
        {
            Name = Path.GetFullPath(path);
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
            _file = (int)NativeFile.Check(NativeFile.Open(Name, mode, access, permissions), Name);
            _access = access;
            _directSize = bufferSize <= 1 ? 0 : BufferSize;
            _deletesOnClose = (options & FileOptions.DeleteOnClose) != 0;
            NativeFile.Status(null, _file, out FileStatus status);
            _isSeekable = status.Kind == FileKind.Regular;
            _bufferOffset = mode == FileMode.Append ? status.Length : 0;
            if (status.Kind == FileKind.Directory)
            {
                Dispose();
                throw new UnauthorizedAccessException("The system refuses this use of '" + Name + "'.");
            }
        }

        ~FileStream()
        {
            try
            {
                Dispose(false);
            }
            catch (IOException)
            {
                // Nobody is left to tell.
            }
        }

        public virtual string Name { get; }
        public override bool CanRead => _file >= 0 && (_access & FileAccess.Read) != 0;
        public override bool CanWrite => _file >= 0 && (_access & FileAccess.Write) != 0;
        public override bool CanSeek => _file >= 0 && _isSeekable;

        public override long Length
        {
            get
            {
                Require(CanSeek, "seeking");
                NativeFile.Check(NativeFile.Status(null, _file, out FileStatus status), Name);
                return Math.Max(status.Length, _isDirty ? Position : 0);
            }
        }

        public override long Position
        {
            get
            {
                Require(CanSeek, "seeking");
                return _bufferOffset + _next;
            }

            set
            {
                Throw.IfNegative(value, nameof(value));
                Require(CanSeek, "seeking");
                if (!_isDirty && value >= _bufferOffset && value <= _bufferOffset + _filled)
                {
                    _next = (int)(value - _bufferOffset);
                }
                else
                {
                    Drain();
                    _bufferOffset = value;
                }
            }
        }

        private long SystemOffset => _isSeekable ? _bufferOffset : -1;

        public override long Seek(long offset, SeekOrigin origin) => Position = Target(offset, origin);
        public override void Flush() => Flush(false);

        public virtual void Flush(bool flushToDisk)
        {
            Require(true, null);
            if (_isDirty)
            {
                Drain();
            }
            if (flushToDisk && _isSeekable)
            {
                NativeFile.Check(NativeFile.Synchronise(_file), Name);
            }
        }

        public override void SetLength(long value)
        {
            Throw.IfNegative(value, nameof(value));
            Require(CanSeek && CanWrite, "resizing");
            Drain();
            NativeFile.Check(NativeFile.Resize(_file, value), Name);
            _bufferOffset = Math.Min(_bufferOffset, value);
        }

        public override int ReadByte()
        {
            byte value;
            return _next < _filled ? _buffer[_next++] : Take(new Span<byte>(&value, 1)) == 0 ? -1 : value;
        }

        public override int Read(byte[] buffer, int offset, int count) => Take(Part(buffer, offset, count));
        public override int Read(Span<byte> buffer) => Take(buffer);
        public override void WriteByte(byte value) => Put(new Span<byte>(&value, 1));
        public override void Write(byte[] buffer, int offset, int count) => Put(Part(buffer, offset, count));
        public override void Write(ReadOnlySpan<byte> buffer) => Put(buffer);

        protected override void Dispose(bool disposing)
        {
            if (_file < 0)
            {
                return;
            }
            try
            {
                Drain();
            }
            finally
            {
                NativeFile.Close(_file);
                _file = -1;
                if (_deletesOnClose)
                {
                    NativeFile.Delete(Name, false);
                }
            }
        }

        private void Require(bool isAble, string action)
        {
            if (_file < 0 || !isAble)
            {
                throw _file < 0 ? new ObjectDisposedException(null, "The file has been closed.")
                    : Unsupported(action);
            }
        }

        /// <summary>Empties the buffer, and keeps the position.</summary>
        private void Drain()
        {
            int count = _next;
            bool wasDirty = _isDirty;
            _next = _filled = 0;
            _isDirty = false;
            if (wasDirty)
            {
                Send(_buffer.AsSpan(0, count));
            }
            else
            {
                _bufferOffset += count;
            }
        }

        private void Send(ReadOnlySpan<byte> bytes) =>
            _bufferOffset += NativeFile.Check(NativeFile.Write(_file, bytes.Pointer, bytes.Length, SystemOffset), Name);

        private int Receive(Span<byte> bytes) =>
            (int)NativeFile.Check(NativeFile.Read(_file, bytes.Pointer, bytes.Length, SystemOffset), Name);

        private int Take(Span<byte> bytes)
        {
            Require(CanRead, "reading");
            if (_next >= _filled)
            {
                Drain();
                if (bytes.Length >= _directSize)
                {
                    int received = Receive(bytes);
                    _bufferOffset += received;
                    return received;
                }
                _filled = Receive(_buffer);
            }
            int count = Math.Min(bytes.Length, _filled - _next);
            _buffer.AsSpan(_next, count).CopyTo(bytes);
            _next += count;

            // Many programs count on one read of a file to fill their buffer.
            return _isSeekable && count > 0 && count < bytes.Length ? count + Take(bytes.Slice(count)) : count;
        }

        private void Put(ReadOnlySpan<byte> bytes)
        {
            Require(CanWrite, "writing");
            if (!_isDirty || bytes.Length > BufferSize - _next)
            {
                Drain();
            }
            if (bytes.Length >= _directSize)
            {
                Send(bytes);
                return;
            }
            bytes.CopyTo(_buffer.AsSpan(_next));
            _next += bytes.Length;
            _isDirty = true;
        }
    }
}
