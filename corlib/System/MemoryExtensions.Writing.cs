using System.Text;

namespace System
{
    public static partial class MemoryExtensions
    {
        public static bool TryWrite(this Span<char> destination, ref TryWriteInterpolatedStringHandler handler,
            out int charsWritten) => handler.Text.ToString().TryCopyTo(destination, out charsWritten);
        public static bool TryWrite(this Span<char> destination, IFormatProvider provider,
            ref TryWriteInterpolatedStringHandler handler, out int charsWritten) =>
            destination.TryWrite(ref handler, out charsWritten);

        /// <summary>Collects the text, and stops asking for more once it cannot fit.</summary>
        public ref struct TryWriteInterpolatedStringHandler
        {
            internal readonly StringBuilder Text;
            private readonly IFormatProvider _provider;
            private readonly int _room;

            public TryWriteInterpolatedStringHandler(int literalLength, int formattedCount, Span<char> destination,
                out bool shouldAppend) : this(literalLength, formattedCount, destination, null, out shouldAppend) { }

            public TryWriteInterpolatedStringHandler(int literalLength, int formattedCount, Span<char> destination,
                IFormatProvider provider, out bool shouldAppend)
            {
                Text = new StringBuilder();
                _provider = provider;
                _room = destination.Length;
                shouldAppend = true;
            }

            public bool AppendLiteral(string value) => Text.Append(value).Length <= _room;
            public bool AppendFormatted(string value) => AppendFormatted<string>(value);
            public bool AppendFormatted(ReadOnlySpan<char> value) => AppendFormatted<string>(value.ToString());
            public bool AppendFormatted<T>(T value) => AppendFormatted<T>(value, 0, null);
            public bool AppendFormatted<T>(T value, string format) => AppendFormatted<T>(value, 0, format);
            public bool AppendFormatted<T>(T value, int alignment) => AppendFormatted<T>(value, alignment, null);
            public bool AppendFormatted(ReadOnlySpan<char> value, int alignment = 0, string format = null) =>
                AppendFormatted<string>(value.ToString(), alignment, format);
            public bool AppendFormatted(string value, int alignment = 0, string format = null) =>
                AppendFormatted<string>(value, alignment, format);
            public bool AppendFormatted(object value, int alignment = 0, string format = null) =>
                AppendFormatted<object>(value, alignment, format);

            public bool AppendFormatted<T>(T value, int alignment, string format)
            {
                Text.AppendValue(value, alignment, format, _provider);
                return Text.Length <= _room;
            }
        }
    }
}
