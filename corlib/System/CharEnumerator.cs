using System.Collections;
using System.Collections.Generic;

namespace System
{
    public sealed class CharEnumerator : IEnumerator<char>, ICloneable
    {
        private readonly string _text;
        private int _index = -1;

        internal CharEnumerator(string text) => _text = text;

        public char Current => (uint)_index < (uint)_text.Length ? _text[_index] : throw Throw.NoCurrent();
        object IEnumerator.Current => Current;

        public bool MoveNext() => _index < _text.Length && ++_index < _text.Length;
        public void Reset() => _index = -1;
        public void Dispose() { }
        public object Clone() => MemberwiseClone();
    }
}
