using System.Collections;

namespace System.Globalization
{
    public class TextElementEnumerator : IEnumerator
    {
        private readonly string _text;
        private string _element;
        private int _next;

        internal TextElementEnumerator(string text) => _text = text;

        public object Current => GetTextElement();
        public int ElementIndex => _next - GetTextElement().Length;

        public string GetTextElement() => _element ?? throw Throw.NoCurrent();

        public bool MoveNext()
        {
            _element = _next < _text.Length ? StringInfo.GetNextTextElement(_text, _next) : null;
            _next += _element?.Length ?? 0;
            return _element != null;
        }

        public void Reset()
        {
            _element = null;
            _next = 0;
        }
    }
}
