namespace System.IO
{
    /// <summary>Files and the console have buffers of their own, so this only passes calls on.</summary>
    public sealed class BufferedStream : Stream
    {
        public BufferedStream(Stream stream) : this(stream, 4096) { }

        public BufferedStream(Stream stream, int bufferSize)
        {
            UnderlyingStream = Throw.NotNull(stream, nameof(stream));
            BufferSize = bufferSize > 0 ? bufferSize : throw new ArgumentOutOfRangeException(nameof(bufferSize));
        }

        public Stream UnderlyingStream { get; }
        public int BufferSize { get; }
        public override bool CanRead => UnderlyingStream.CanRead;
        public override bool CanSeek => UnderlyingStream.CanSeek;
        public override bool CanWrite => UnderlyingStream.CanWrite;
        public override long Length => UnderlyingStream.Length;

        public override long Position
        {
            get => UnderlyingStream.Position;
            set => UnderlyingStream.Position = value;
        }

        public override void Flush() => UnderlyingStream.Flush();
        public override int Read(byte[] buffer, int offset, int count) => UnderlyingStream.Read(buffer, offset, count);
        public override int ReadByte() => UnderlyingStream.ReadByte();

        public override void Write(byte[] buffer, int offset, int count) =>
            UnderlyingStream.Write(buffer, offset, count);

        public override void WriteByte(byte value) => UnderlyingStream.WriteByte(value);
        public override long Seek(long offset, SeekOrigin origin) => UnderlyingStream.Seek(offset, origin);
        public override void SetLength(long value) => UnderlyingStream.SetLength(value);
        protected override void Dispose(bool disposing) => UnderlyingStream.Dispose();
    }
}
