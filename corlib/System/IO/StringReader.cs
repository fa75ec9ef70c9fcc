namespace System.IO
{
    public class StringReader : TextReader
    {
        private string _text;
        private int _position;

        public StringReader(string s) => _text = Throw.NotNull(s, nameof(s));

        public override int Peek() => _position < (_text ?? throw Closed()).Length ? _text[_position] : -1;
        public override int Read() => Peek() < 0 ? -1 : _text[_position++];
        protected override void Dispose(bool disposing) => _text = null;
    }
}
