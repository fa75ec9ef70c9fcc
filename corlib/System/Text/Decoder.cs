namespace System.Text
{
    public unsafe class Decoder
    {
        private readonly Encoding _encoding;
        private byte[] _pending;

        internal Decoder(Encoding encoding) => _encoding = encoding;

        public void Reset() => _pending = null;
        public int GetCharCount(byte[] bytes, int index, int count) => GetCharCount(bytes, index, count, false);

        public int GetCharCount(byte[] bytes, int index, int count, bool flush) =>
            GetCharCount(Throw.NotNull(bytes, nameof(bytes)).AsSpan(index, count), flush);

        public int GetCharCount(ReadOnlySpan<byte> bytes, bool flush) =>
            _encoding.Decode(Joined(bytes), null, int.MaxValue, flush, out int _);

        public int GetChars(byte[] bytes, int byteIndex, int byteCount, char[] chars, int charIndex) =>
            GetChars(bytes, byteIndex, byteCount, chars, charIndex, false);

        public int GetChars(byte[] bytes, int byteIndex, int byteCount, char[] chars, int charIndex, bool flush) =>
            GetChars(Throw.NotNull(bytes, nameof(bytes)).AsSpan(byteIndex, byteCount),
            Throw.NotNull(chars, nameof(chars)).AsSpan(charIndex), flush);

        public int GetChars(ReadOnlySpan<byte> bytes, Span<char> chars, bool flush)
        {
            ReadOnlySpan<byte> all = Joined(bytes);
            int count = _encoding.Decode(all, (char*)chars.Pointer, chars.Length, flush, out int used);
            _pending = used == all.Length ? null : all.Slice(used).ToArray();
            return count;
        }

        private ReadOnlySpan<byte> Joined(ReadOnlySpan<byte> bytes) =>
            _pending == null ? bytes : Array.Concat<byte>(_pending, bytes);
    }
}
