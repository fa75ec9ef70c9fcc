namespace System.Text
{
    public class Encoder
    {
        private readonly Encoding _encoding;
        private bool _hasPending;
        private char _pending;

        internal Encoder(Encoding encoding) => _encoding = encoding;

        public void Reset() => _hasPending = false;

        public int GetByteCount(char[] chars, int index, int count, bool flush) =>
            _encoding.GetByteCount(Ready(Throw.NotNull(chars, nameof(chars)).AsSpan(index, count), flush));

        public int GetBytes(char[] chars, int charIndex, int charCount, byte[] bytes, int byteIndex, bool flush) =>
            GetBytes(Throw.NotNull(chars, nameof(chars)).AsSpan(charIndex, charCount),
            Throw.NotNull(bytes, nameof(bytes)).AsSpan(byteIndex), flush);

        public int GetBytes(ReadOnlySpan<char> chars, Span<byte> bytes, bool flush)
        {
            int count = _encoding.GetBytes(Ready(chars, flush), bytes);
            _pending = !chars.IsEmpty ? chars[chars.Length - 1] : _hasPending ? _pending : '\0';
            _hasPending = !flush && char.IsHighSurrogate(_pending);
            return count;
        }

        /// <summary>Adds the half of a pair that was held back, and holds back the next.</summary>
        private ReadOnlySpan<char> Ready(ReadOnlySpan<char> chars, bool flush)
        {
            ReadOnlySpan<char> all = _hasPending ? Array.Concat<char>(new[] { _pending }, chars) : chars;
            return flush || all.IsEmpty || !char.IsHighSurrogate(all[all.Length - 1]) ? all
                : all.Slice(0, all.Length - 1);
        }
    }
}
