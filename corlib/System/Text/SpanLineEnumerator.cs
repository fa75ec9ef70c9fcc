using System.Runtime.CompilerServices;

namespace System.Text
{
    [StackOnly]
    public unsafe struct SpanLineEnumerator : IDisposable
    {
        [Runtime.CompilerServices.ByRef]
        private readonly void* _text;

        private readonly int _length;
        private int _start;
        private int _end;
        private int _next;

        internal SpanLineEnumerator(ReadOnlySpan<char> text) : this()
        {
            _text = text.Pointer;
            _length = text.Length;
        }

        public ReadOnlySpan<char> Current => Text.Slice(_start, _end - _start);
        private ReadOnlySpan<char> Text => new ReadOnlySpan<char>(_text, _length);

        public SpanLineEnumerator GetEnumerator() => this;

        public bool MoveNext()
        {
            if (_next > _length)
            {
                return false;
            }
            int size = Text.Slice(_start = _next).IndexOfAny("\r\n\f\u0085\u2028\u2029".AsSpan());
            _end = size < 0 ? _length : _start + size;
            _next = _end + (Text.Slice(_end).StartsWith("\r\n".AsSpan()) ? 2 : 1);
            return true;
        }

        void IDisposable.Dispose() { }
    }
}
