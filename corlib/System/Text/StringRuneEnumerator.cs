using System.Collections;
using System.Collections.Generic;

namespace System.Text
{
    public struct StringRuneEnumerator : IEnumerable<Rune>, IEnumerator<Rune>
    {
        private readonly string _text;
        private int _next;
        private Rune _current;

        internal StringRuneEnumerator(string text) : this() => _text = text;

        public Rune Current => _current;
        object IEnumerator.Current => _current;

        public StringRuneEnumerator GetEnumerator() => this;

        public bool MoveNext()
        {
            Rune.DecodeFromUtf16(_text.AsSpan(_next), out _current, out int size);
            _next += size;
            return size != 0;
        }

        void IDisposable.Dispose() { }
        void IEnumerator.Reset() => _next = 0;
        IEnumerator IEnumerable.GetEnumerator() => this;
        IEnumerator<Rune> IEnumerable<Rune>.GetEnumerator() => this;
    }
}
