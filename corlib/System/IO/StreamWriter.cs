using System.Text;

namespace System.IO
{
    public class StreamWriter : TextWriter
    {
        public static new readonly StreamWriter Null = new StreamWriter(Stream.Null);
        private const int BufferSize = 1024;

        private readonly char[] _chars = new char[BufferSize];
        private readonly PendingOutput _pending;
        private readonly byte[] _bytes;
        private readonly Encoder _encoder;
        private readonly bool _leavesOpen;
        private bool _isAutomatic;
        private bool _isClosed;

        public StreamWriter(Stream stream) : this(stream, null) { }
        public StreamWriter(Stream stream, Encoding encoding) : this(stream, encoding, -1) { }

        public StreamWriter(Stream stream, Encoding encoding, int bufferSize)
            : this(stream, encoding, bufferSize, false) { }

        public StreamWriter(string path) : this(path, false) { }
        public StreamWriter(string path, bool append) : this(path, append, null) { }

        public StreamWriter(string path, bool append, Encoding encoding, int bufferSize)
            : this(path, append, encoding) { }

        public StreamWriter(string path, bool append, Encoding encoding)
            : this(new FileStream(path, append ? FileMode.Append : FileMode.Create, FileAccess.Write), encoding) { }

        public StreamWriter(Stream stream, Encoding encoding = null, int bufferSize = -1, bool leaveOpen = false)
        {
            BaseStream = Throw.NotNull(stream, nameof(stream)).CanWrite ? stream
                : throw new ArgumentException("The stream is closed or is not open for writing.");
            Encoding = encoding ?? Encoding.ForWriting;
            _encoder = Encoding.GetEncoder();
            _bytes = new byte[Encoding.GetMaxByteCount(BufferSize)];
            _leavesOpen = leaveOpen;
            _pending = new PendingOutput(stream, _chars, Encoding.CodePage);
            _pending.NeedsMark = (!stream.CanSeek || stream.Position == 0) && !Encoding.Preamble.IsEmpty;
        }

        public virtual Stream BaseStream { get; }
        public override Encoding Encoding { get; }

        public virtual bool AutoFlush
        {
            get => _isAutomatic;

            set
            {
                _isAutomatic = value;
                Put("");
            }
        }

        public override void Write(char value) => Put(new ReadOnlySpan<char>(ref value, 1));
        public override void Write(string value) => Put(value);
        public override void Write(char[] buffer, int index, int count) => Put(Stream.Part(buffer, index, count));

        public override void Flush()
        {
            Drain(true);
            BaseStream.Flush();
        }

        protected override void Dispose(bool disposing)
        {
            if (_isClosed || !disposing || BaseStream == Stream.Null)
            {
                return;
            }
            try
            {
                Flush();
            }
            finally
            {
                _isClosed = true;
                if (!_leavesOpen)
                {
                    BaseStream.Close();
                }
            }
        }

        private void Put(ReadOnlySpan<char> text)
        {
            while (text.Length > BufferSize - _pending.Count || _isClosed)
            {
                int room = _isClosed ? 0 : BufferSize - _pending.Count;
                text.Slice(0, room).CopyTo(_chars.AsSpan(_pending.Count));
                text = text.Slice(room);
                _pending.Count += room;
                Drain(false);
            }
            text.CopyTo(_chars.AsSpan(_pending.Count));
            _pending.Count += text.Length;
            if (_isAutomatic)
            {
                Drain(false);
                BaseStream.Flush();
            }
            _pending.Enlist();
        }

        private void Drain(bool isFinal)
        {
            if (_isClosed)
            {
                throw new ObjectDisposedException(null, "The writer has been closed.");
            }
            if (_pending.NeedsMark)
            {
                BaseStream.Write(Encoding.Preamble);
            }
            int size = _encoder.GetBytes(_chars.AsSpan(0, _pending.Count), _bytes, isFinal);
            _pending.NeedsMark = false;
            _pending.Clear();
            BaseStream.Write(_bytes, 0, size);
        }
    }
}
