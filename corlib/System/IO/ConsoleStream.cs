using System.Runtime.CompilerServices;

namespace System.IO
{
    internal sealed unsafe class ConsoleStream : Stream
    {
        public const int Input = 0;
        public const int Output = 1;
        public const int Error = 2;

        private readonly int _stream;

        public ConsoleStream(int stream) => _stream = stream;

        public override bool CanRead => _stream == Input;
        public override bool CanWrite => _stream != Input;
        public override bool CanSeek => false;
        public override long Length => throw Unsupported("seeking");

        public override long Position
        {
            get => throw Unsupported("seeking");
            set => throw Unsupported("seeking");
        }

        public override long Seek(long offset, SeekOrigin origin) => throw Unsupported("seeking");
        public override void SetLength(long value) => throw Unsupported("seeking");
        public override void Flush() { }

        public override int Read(byte[] buffer, int offset, int count) => CanRead
            ? (int)NativeFile.Check(ReadBytes(Part(buffer, offset, count).Pointer, count), "/dev/stdin")
            : throw Unsupported("reading");

        public override void Write(byte[] buffer, int offset, int count) =>
            WriteBytes(CanWrite ? _stream : throw Unsupported("writing"), Part(buffer, offset, count).Pointer, count);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void WriteText(int stream, string text, bool endsLine);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern int ReadBytes(void* bytes, int count);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern bool IsTerminal(int stream);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern void WriteBytes(int stream, void* bytes, int count);
    }
}
