using System.Runtime.CompilerServices;

namespace System.Text
{
    [StackOnly]
    public unsafe struct SpanRuneEnumerator : IDisposable
    {
        [Runtime.CompilerServices.ByRef]
        private char* _rest;

        private int _length;
        private Rune _current;

        internal SpanRuneEnumerator(ReadOnlySpan<char> text) : this()
        {
            _rest = (char*)text.Pointer;
            _length = text.Length;
        }

        public Rune Current => _current;

        public SpanRuneEnumerator GetEnumerator() => this;

        public bool MoveNext()
        {
            Rune.DecodeFromUtf16(new ReadOnlySpan<char>(_rest, _length), out _current, out int size);
            _rest += size;
            _length -= size;
            return size != 0;
        }

        void IDisposable.Dispose() { }
    }
}
