using System.Runtime.CompilerServices;

namespace System.IO
{
    internal sealed unsafe class ConsoleStream : Stream
    {
        public const int Input = 0;
        public const int Output = 1;
        public const int Error = 2;

        private static OpenFile s_output;
        private static OpenFile s_error;

        private readonly int _stream;

        public ConsoleStream(int stream) => _stream = stream;

        /// <summary>Makes each read end with its line, so that a reader takes no later line away from other
        /// domains.</summary>
        public bool StopsAtLineEnd { get; set; }

        internal override OpenFile Destination =>
            _stream == Output ? FileFor(ref s_output) : _stream == Error ? FileFor(ref s_error) : null;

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
            ? (int)NativeFile.Check(ReadBytes(Part(buffer, offset, count).Pointer, count, StopsAtLineEnd), "/dev/stdin")
            : throw Unsupported("reading");

        public override void Write(byte[] buffer, int offset, int count) =>
            WriteBytes(CanWrite ? _stream : throw Unsupported("writing"), Part(buffer, offset, count).Pointer, count);

        private OpenFile FileFor(ref OpenFile known)
        {
            lock (typeof(ConsoleStream))
            {
                if (known == null)
                {
                    var file = new OpenFile();
                    Adopt(file, _stream);
                    known = file;
                }
                return known;
            }
        }

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern void Adopt(object file, int stream);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void WriteText(int stream, string text, bool endsLine);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern int ReadBytes(void* bytes, int count, bool stopsAtLineEnd);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern bool IsTerminal(int stream);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern void WriteBytes(int stream, void* bytes, int count);
    }
}
