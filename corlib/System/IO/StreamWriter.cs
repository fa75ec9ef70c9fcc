using System.Text;

namespace System.IO
{
    public class StreamWriter : TextWriter
    {
        public static new readonly StreamWriter Null = new StreamWriter(Stream.Null);
        private const int BufferSize = PendingText.Capacity;

        private readonly PendingText _pending = new PendingText();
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
            _pending.NeedsMark = (!stream.CanSeek || stream.Position == 0) && !Encoding.Preamble.IsEmpty;
            _pending.CodePage = Encoding.CodePage;

            // A derived stream may change the bytes on their way, so the engine must not go round it.
            if (stream.GetType() == typeof(FileStream))
            {
                ((FileStream)stream).Follow(_pending);
            }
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
                text.Slice(0, room).CopyTo(_pending.Chars.AsSpan(_pending.Count));
                text = text.Slice(room);
                _pending.Count += room;
                Drain(false);
            }
            text.CopyTo(_pending.Chars.AsSpan(_pending.Count));
            _pending.Count += text.Length;
            if (_isAutomatic)
            {
                Drain(false);
                BaseStream.Flush();
            }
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
            int size = _encoder.GetBytes(_pending.Chars.AsSpan(0, _pending.Count), _bytes, isFinal);
            _pending.NeedsMark = false;
            _pending.Count = 0;
            BaseStream.Write(_bytes, 0, size);
        }
    }
}
