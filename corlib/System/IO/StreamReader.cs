using System.Text;

namespace System.IO
{
    public class StreamReader : TextReader
    {
        public static new readonly StreamReader Null = new StreamReader(Stream.Null);
        private const int BufferSize = 4096;

        private readonly byte[] _bytes = new byte[BufferSize];
        private readonly char[] _chars = new char[BufferSize + 4];
        private readonly bool _detectsMark;
        private readonly bool _leavesOpen;
        private Encoding _encoding;
        private Decoder _decoder;
        private int _next;
        private int _filled;
        private bool _isClosed;

        public StreamReader(Stream stream) : this(stream, true) { }

        public StreamReader(Stream stream, bool detectEncodingFromByteOrderMarks)
            : this(stream, null, detectEncodingFromByteOrderMarks) { }

        public StreamReader(Stream stream, Encoding encoding) : this(stream, encoding, true) { }

        public StreamReader(Stream stream, Encoding encoding, bool detectEncodingFromByteOrderMarks)
            : this(stream, encoding, detectEncodingFromByteOrderMarks, -1) { }

        public StreamReader(string path) : this(path, true) { }

        public StreamReader(string path, bool detectEncodingFromByteOrderMarks)
            : this(path, null, detectEncodingFromByteOrderMarks) { }

        public StreamReader(string path, Encoding encoding) : this(path, encoding, true) { }

        public StreamReader(string path, Encoding encoding, bool detectEncodingFromByteOrderMarks)
            : this(path, encoding, detectEncodingFromByteOrderMarks, -1) { }

        public StreamReader(string path, Encoding encoding, bool detectEncodingFromByteOrderMarks, int bufferSize)
            : this(File.OpenRead(path), encoding, detectEncodingFromByteOrderMarks) { }

        public StreamReader(Stream stream, Encoding encoding, bool detectEncodingFromByteOrderMarks, int bufferSize)
            : this(stream, encoding, detectEncodingFromByteOrderMarks, bufferSize, false) { }

        public StreamReader(Stream stream, Encoding encoding = null, bool detectEncodingFromByteOrderMarks = true,
            int bufferSize = -1, bool leaveOpen = false)
        {
            BaseStream = Throw.NotNull(stream, nameof(stream)).CanRead ? stream
                : throw new ArgumentException("The stream is closed or is not open for reading.");
            _encoding = encoding ?? Encoding.UTF8;
            _detectsMark = detectEncodingFromByteOrderMarks;
            _leavesOpen = leaveOpen;
        }

        public virtual Stream BaseStream { get; }
        public virtual Encoding CurrentEncoding => _encoding;
        public bool EndOfStream => !HasChars();

        public override int Peek() => HasChars() ? _chars[_next] : -1;
        public override int Read() => HasChars() ? _chars[_next++] : -1;

        public void DiscardBufferedData()
        {
            _next = _filled = 0;
            _decoder?.Reset();
        }

        public override int Read(char[] buffer, int index, int count)
        {
            Span<char> chars = Stream.Part(buffer, index, count);
            int done = 0;
            while (done < count && (done == 0 || BaseStream.CanSeek) && HasChars())
            {
                int part = Math.Min(count - done, _filled - _next);
                _chars.AsSpan(_next, part).CopyTo(chars.Slice(done));
                _next += part;
                done += part;
            }
            return done;
        }

        public override string ReadLine()
        {
            StringBuilder start = null;
            while (HasChars())
            {
                ReadOnlySpan<char> rest = _chars.AsSpan(_next, _filled - _next);
                int end = rest.IndexOfAny('\n', '\r');
                if (end >= 0)
                {
                    string line = start == null ? rest.Slice(0, end).ToString()
                        : start.Append(rest.Slice(0, end)).ToString();
                    _next += end + 1;
                    _next += rest[end] == '\r' && Peek() == '\n' ? 1 : 0;
                    return line;
                }
                start = (start ?? new StringBuilder()).Append(rest);
                _next = _filled;
            }
            return start?.ToString();
        }

        protected override void Dispose(bool disposing)
        {
            _isClosed = BaseStream != Stream.Null;
            DiscardBufferedData();
            if (disposing && !_leavesOpen)
            {
                BaseStream.Close();
            }
        }

        private bool HasChars() => _next < _filled || Refill();

        private bool Refill()
        {
            if (_isClosed)
            {
                throw Closed();
            }
            int size;
            do
            {
                size = BaseStream.Read(_bytes, 0, BufferSize);
                int skipped = _decoder == null ? SkipMark(ref size) : 0;
                _filled = _decoder.GetChars(_bytes.AsSpan(skipped, size - skipped), _chars, size == 0);
                _next = 0;
            }
            while (_filled == 0 && size != 0);
            return _filled != 0;
        }

        private int SkipMark(ref int size)
        {
            if (size > 0 && size < 4 && (_bytes[0] >= 0xEF || _bytes[0] == 0))
            {
                size += BaseStream.ReadAtLeast(_bytes.AsSpan(size), 4 - size, false);
            }
            int skipped = 0;
            foreach (Encoding encoding in _detectsMark && (_bytes[0] >= 0xEF || _bytes[0] == 0)
                ? new[] { Encoding.UTF32, _encoding, Encoding.UTF8, Encoding.Unicode, Encoding.BigEndianUnicode,
                new UTF32Encoding(true, true) } : new[] { _encoding })
            {
                if (skipped == 0 && !encoding.Preamble.IsEmpty && _bytes.AsSpan(0, size).StartsWith(encoding.Preamble))
                {
                    _encoding = encoding;
                    skipped = encoding.Preamble.Length;
                }
            }
            _decoder = _encoding.GetDecoder();
            return skipped;
        }
    }
}
