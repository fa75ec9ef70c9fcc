using System.Text;

namespace System.IO
{
    public class StringWriter : TextWriter
    {
        private readonly StringBuilder _text;
        private bool _isClosed;

        public StringWriter() : this(new StringBuilder()) { }
        public StringWriter(IFormatProvider formatProvider) : this(new StringBuilder(), formatProvider) { }
        public StringWriter(StringBuilder sb) : this(sb, null) { }

        public StringWriter(StringBuilder sb, IFormatProvider formatProvider) : base(formatProvider) =>
            _text = Throw.NotNull(sb, nameof(sb));

        public override Encoding Encoding => new UnicodeEncoding(false, false);

        private StringBuilder Open =>
            !_isClosed ? _text : throw new ObjectDisposedException(null, "The writer has been closed.");

        public virtual StringBuilder GetStringBuilder() => _text;
        public override void Write(char value) => Open.Append(value);
        public override void Write(string value) => Open.Append(value);

        public override void Write(char[] buffer, int index, int count) =>
            Open.Append(Stream.Part(buffer, index, count));

        public override string ToString() => _text.ToString();
        protected override void Dispose(bool disposing) => _isClosed = true;
    }
}
