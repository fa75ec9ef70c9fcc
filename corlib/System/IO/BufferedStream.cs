namespace System.IO
{
    /// <summary>The buffer holds either bytes read ahead or bytes yet to be written.</summary>
    public sealed class BufferedStream : Stream
    {
        private readonly byte[] _buffer;
        private readonly PendingOutput _unwritten;
        private int _next;
        private int _filled;

        public BufferedStream(Stream stream) : this(stream, 4096) { }

        public BufferedStream(Stream stream, int bufferSize)
        {
            UnderlyingStream = Throw.NotNull(stream, nameof(stream));
            _buffer = new byte[bufferSize > 0 ? bufferSize : throw new ArgumentOutOfRangeException(nameof(bufferSize))];
            _unwritten = new PendingOutput(stream, _buffer);
        }

        public Stream UnderlyingStream { get; }
        public int BufferSize => _buffer.Length;
        public override bool CanRead => UnderlyingStream.CanRead;
        public override bool CanSeek => UnderlyingStream.CanSeek;
        public override bool CanWrite => UnderlyingStream.CanWrite;
        public override long Length => Settled().Length;
        internal override OpenFile Destination => UnderlyingStream.Destination;

        public override long Position
        {
            get => UnderlyingStream.Position + _unwritten.Count - (_filled - _next);
            set => Settled().Position = value;
        }

        public override void Flush() => Settled().Flush();
        public override long Seek(long offset, SeekOrigin origin) => Settled().Seek(offset, origin);
        public override void SetLength(long value) => Settled().SetLength(value);
        public override int ReadByte() => HasBytes() ? _buffer[_next++] : -1;

        public override int Read(byte[] buffer, int offset, int count)
        {
            Span<byte> room = Part(buffer, offset, count);
            int done = 0;
            while (done < count && (done == 0 || CanSeek) && HasBytes())
            {
                int part = Math.Min(count - done, _filled - _next);
                _buffer.AsSpan(_next, part).CopyTo(room.Slice(done));
                _next += part;
                done += part;
            }
            return done;
        }

        public override void WriteByte(byte value) => Write(new ReadOnlySpan<byte>(ref value, 1));
        public override void Write(byte[] buffer, int offset, int count) => Write(Part(buffer, offset, count));

        public override void Write(ReadOnlySpan<byte> buffer)
        {
            if (_filled != 0 || buffer.Length > BufferSize - _unwritten.Count)
            {
                Settled();
            }

            // Bytes read ahead from a stream that cannot seek stay in the buffer.
            if (_filled != 0 || buffer.Length >= BufferSize || !CanWrite)
            {
                UnderlyingStream.Write(buffer);
            }
            else
            {
                buffer.CopyTo(_buffer.AsSpan(_unwritten.Count));
                _unwritten.Count += buffer.Length;
                _unwritten.Enlist();
            }
        }

        protected override void Dispose(bool disposing)
        {
            using (UnderlyingStream)
            {
                Settled();
                _next = _filled = 0;
            }
        }

        private bool HasBytes()
        {
            if (_next == _filled)
            {
                _filled = Settled().Read(_buffer, 0, BufferSize);
            }
            return _next < _filled;
        }

        /// <summary>Brings the underlying stream to this one's position.</summary>
        private Stream Settled()
        {
            int count = _unwritten.Count;
            _unwritten.Clear();
            if (count != 0)
            {
                UnderlyingStream.Write(_buffer, 0, count);
            }
            if (_next < _filled && CanSeek)
            {
                UnderlyingStream.Seek(_next - _filled, SeekOrigin.Current);
            }
            if (_next == _filled || CanSeek)
            {
                _next = _filled = 0;
            }
            return UnderlyingStream;
        }
    }
}
