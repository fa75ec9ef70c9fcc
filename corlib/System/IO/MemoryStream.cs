namespace System.IO
{
    public class MemoryStream : Stream
    {
        private readonly int _origin;
        private readonly bool _isExpandable;
        private readonly bool _isWritable;
        private readonly bool _isVisible;
        private byte[] _buffer;
        private int _capacity;
        private int _length;
        private int _position;
        private bool _isClosed;

        public MemoryStream() : this(0) { }
        public MemoryStream(byte[] buffer) : this(buffer, true) { }

        public MemoryStream(byte[] buffer, bool writable)
            : this(buffer, 0, Throw.NotNull(buffer, nameof(buffer)).Length, writable) { }

        public MemoryStream(byte[] buffer, int index, int count) : this(buffer, index, count, true) { }

        public MemoryStream(byte[] buffer, int index, int count, bool writable)
            : this(buffer, index, count, writable, false) { }

        public MemoryStream(int capacity) : this(new byte[capacity >= 0 ? capacity
            : throw new ArgumentOutOfRangeException(nameof(capacity))], 0, capacity, true, true)
        {
            _isExpandable = true;
            _length = 0;
        }

        public MemoryStream(byte[] buffer, int index, int count, bool writable, bool publiclyVisible)
        {
            _capacity = _length = Part(buffer, index, count).Length;
            _buffer = buffer;
            _origin = index;
            _isWritable = writable;
            _isVisible = publiclyVisible;
        }

        public override bool CanRead => !_isClosed;
        public override bool CanSeek => !_isClosed;
        public override bool CanWrite => _isWritable && !_isClosed;
        public override long Length => Open()._length;

        public override long Position
        {
            get => Open()._position;

            set => Open()._position = (ulong)value <= int.MaxValue ? (int)value
                : throw new ArgumentOutOfRangeException(nameof(value));
        }

        public virtual int Capacity
        {
            get => Open()._capacity;

            set
            {
                if (value < Length)
                {
                    Throw.OutOfRange(nameof(value));
                }
                if (value != _capacity)
                {
                    Array.Resize(ref _buffer, _isExpandable ? value
                        : throw new NotSupportedException("The stream wraps an array, so it cannot grow."));
                    _capacity = value;
                }
            }
        }

        public override void Flush() { }

        public virtual byte[] GetBuffer() => _isVisible ? _buffer
            : throw new UnauthorizedAccessException("The stream was made with its buffer hidden.");

        public virtual byte[] ToArray() => _buffer.AsSpan(_origin, _length).ToArray();

        public virtual void WriteTo(Stream stream) =>
            Throw.NotNull(stream, nameof(stream)).Write(Open()._buffer, _origin, _length);

        public virtual bool TryGetBuffer(out ArraySegment<byte> buffer)
        {
            buffer = _isVisible ? new ArraySegment<byte>(_buffer, _origin, _length) : default(ArraySegment<byte>);
            return _isVisible;
        }

        public override int ReadByte() => Open()._position < _length ? _buffer[_origin + _position++] : -1;
        public override int Read(byte[] buffer, int offset, int count) => Take(Part(buffer, offset, count));

        public override int Read(Span<byte> buffer) =>
            GetType() == typeof(MemoryStream) ? Take(buffer) : base.Read(buffer);

        public override void WriteByte(byte value) => Claim(1).Fill(value);

        public override void Write(byte[] buffer, int offset, int count) =>
            Part(buffer, offset, count).CopyTo(Claim(count));

        public override void Write(ReadOnlySpan<byte> buffer)
        {
            if (GetType() == typeof(MemoryStream))
            {
                buffer.CopyTo(Claim(buffer.Length));
            }
            else
            {
                base.Write(buffer);
            }
        }

        public override long Seek(long offset, SeekOrigin loc) => Position = Target(offset, loc);

        public override void SetLength(long value)
        {
            Extend((ulong)value <= int.MaxValue ? value
                : throw new ArgumentOutOfRangeException(nameof(value)), (int)value);
            _length = (int)value;
            _position = Math.Min(_position, _length);
        }

        protected override void Dispose(bool disposing) => _isClosed |= disposing;

        private MemoryStream Open() =>
            !_isClosed ? this : throw new ObjectDisposedException(null, "The stream has been closed.");

        private int Take(Span<byte> buffer)
        {
            int count = Math.Min(buffer.Length, Open()._length - _position);
            if (count <= 0)
            {
                return 0;
            }
            _buffer.AsSpan(_origin + _position, count).CopyTo(buffer);
            _position += count;
            return count;
        }

        private Span<byte> Claim(int count)
        {
            Extend((long)_position + count, _position);
            _position += count;
            return _buffer.AsSpan(_origin + _position - count, count);
        }

        private void Extend(long length, int zeroedEnd)
        {
            if (!Open()._isWritable)
            {
                throw Unsupported("writing");
            }
            if (length > _capacity)
            {
                Capacity = length <= Array.MaxLength ? Array.GrownLength(_capacity, Math.Max((int)length, 256))
                    : throw new IOException("A MemoryStream holds less than 2 GB.");
            }
            if (zeroedEnd > _length)
            {
                _buffer.AsSpan(_origin + _length, zeroedEnd - _length).Clear();
            }
            _length = Math.Max(_length, (int)length);
        }
    }
}
