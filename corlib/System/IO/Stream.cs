namespace System.IO
{
    public abstract partial class Stream : MarshalByRefObject, IDisposable
    {
        public static readonly Stream Null = new NullStream();

        /// <summary>The file in which bytes written to this stream end up unchanged, if there is one.</summary>
        internal virtual OpenFile Destination => null;

        public abstract bool CanRead { get; }
        public abstract bool CanSeek { get; }
        public abstract bool CanWrite { get; }
        public abstract long Length { get; }
        public abstract long Position { get; set; }
        public virtual bool CanTimeout => false;
        public virtual int ReadTimeout { get => throw NoTimeouts(); set => throw NoTimeouts(); }
        public virtual int WriteTimeout { get => throw NoTimeouts(); set => throw NoTimeouts(); }

        public abstract void Flush();
        public abstract int Read(byte[] buffer, int offset, int count);
        public abstract void Write(byte[] buffer, int offset, int count);
        public abstract long Seek(long offset, SeekOrigin origin);
        public abstract void SetLength(long value);

        public virtual int ReadByte()
        {
            var one = new byte[1];
            return Read(one, 0, 1) == 0 ? -1 : one[0];
        }

        public virtual int Read(Span<byte> buffer)
        {
            var bytes = new byte[buffer.Length];
            int count = Read(bytes, 0, bytes.Length);
            bytes.AsSpan(0, count).CopyTo(buffer);
            return count;
        }

        public int ReadAtLeast(Span<byte> buffer, int minimumBytes, bool throwOnEndOfStream = true)
        {
            Throw.IfOutside(buffer.Length, 0, minimumBytes);
            int total = 0;
            for (int count = 1; total < minimumBytes && count > 0; total += count)
            {
                count = Read(buffer.Slice(total));
            }
            return total >= minimumBytes || !throwOnEndOfStream ? total : throw EndOfStream();
        }

        public void ReadExactly(Span<byte> buffer) => ReadAtLeast(buffer, buffer.Length);
        public void ReadExactly(byte[] buffer, int offset, int count) => ReadExactly(Part(buffer, offset, count));
        public virtual void WriteByte(byte value) => Write(new[] { value }, 0, 1);
        public virtual void Write(ReadOnlySpan<byte> buffer) => Write(buffer.ToArray(), 0, buffer.Length);
        public void CopyTo(Stream destination) => CopyTo(destination, 16384);

        public virtual void CopyTo(Stream destination, int bufferSize)
        {
            Throw.IfNull(destination, nameof(destination));
            var buffer = new byte[bufferSize > 0 ? bufferSize
                : throw new ArgumentOutOfRangeException(nameof(bufferSize))];
            for (int count; (count = Read(buffer, 0, bufferSize)) > 0;)
            {
                destination.Write(buffer, 0, count);
            }
        }

        public virtual void Close()
        {
            Dispose(true);
            GC.SuppressFinalize(this);
        }

        public void Dispose() => Close();
        protected virtual void Dispose(bool disposing) { }

        protected static void ValidateBufferArguments(byte[] buffer, int offset, int count) =>
            Part(buffer, offset, count);

        internal static Exception EndOfStream() =>
            new EndOfStreamException("The stream ended too soon.");

        internal static Exception Unsupported(string action) =>
            new NotSupportedException("The stream is not capable of " + action + ".");

        internal static Span<T> Part<T>(T[] buffer, int offset, int count)
        {
            Throw.IfBadSlice(Throw.NotNull(buffer, nameof(buffer)).Length, offset, count);
            return new Span<T>(buffer, offset, count);
        }

        internal long Target(long offset, SeekOrigin origin)
        {
            offset += origin == SeekOrigin.Begin ? 0 : origin == SeekOrigin.Current ? Position
                : origin == SeekOrigin.End ? Length : throw new ArgumentException("The number is not a SeekOrigin.");
            return offset >= 0 ? offset
                : throw new IOException("The position would be negative.");
        }

        private static Exception NoTimeouts() =>
            new InvalidOperationException("This kind of stream has no timeouts.");

        private sealed class NullStream : Stream
        {
            public override bool CanRead => true;
            public override bool CanSeek => true;
            public override bool CanWrite => true;
            public override long Length => 0;

            public override long Position
            {
                get => 0;
                set { }
            }

            public override void Flush() { }
            public override int Read(byte[] buffer, int offset, int count) => 0;
            public override void Write(byte[] buffer, int offset, int count) { }
            public override long Seek(long offset, SeekOrigin origin) => 0;
            public override void SetLength(long value) { }
        }
    }
}
