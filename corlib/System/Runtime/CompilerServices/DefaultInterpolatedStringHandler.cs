using System.Text;

namespace System.Runtime.CompilerServices
{
    public ref struct DefaultInterpolatedStringHandler
    {
        private const int UsualItemLength = 11;

        private readonly StringBuilder _text;
        private readonly IFormatProvider _provider;

        public DefaultInterpolatedStringHandler(int literalLength, int formattedCount)
            : this(literalLength, formattedCount, null) { }

        public DefaultInterpolatedStringHandler(int literalLength, int formattedCount, IFormatProvider provider)
        {
            _text = new StringBuilder(literalLength + formattedCount * UsualItemLength);
            _provider = provider;
        }

        public DefaultInterpolatedStringHandler(int literalLength, int formattedCount, IFormatProvider provider,
            Span<char> initialBuffer) : this(literalLength, formattedCount, provider) { }

        public void AppendLiteral(string value) => _text.Append(value);
        public void AppendFormatted<T>(T value) => _text.AppendValue(value, 0, null, _provider);
        public void AppendFormatted<T>(T value, string format) => _text.AppendValue(value, 0, format, _provider);
        public void AppendFormatted<T>(T value, int alignment) => _text.AppendValue(value, alignment, null, _provider);

        public void AppendFormatted<T>(T value, int alignment, string format) =>
            _text.AppendValue(value, alignment, format, _provider);

        public void AppendFormatted(string value) => AppendFormatted<string>(value);
        public void AppendFormatted(ReadOnlySpan<char> value) => _text.Append(value);

        public void AppendFormatted(ReadOnlySpan<char> value, int alignment = 0, string format = null) =>
            _text.AppendAligned(value, alignment);

        public void AppendFormatted(string value, int alignment = 0, string format = null) =>
            _text.AppendValue(value, alignment, format, _provider);

        public void AppendFormatted(object value, int alignment = 0, string format = null) =>
            _text.AppendValue(value, alignment, format, _provider);

        public override string ToString() => _text.ToString();
        public void Clear() => _text.Clear();

        public string ToStringAndClear()
        {
            string text = _text.ToString();
            _text.Clear();
            return text;
        }
    }
}
