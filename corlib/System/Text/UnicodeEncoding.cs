namespace System.Text
{
    public unsafe class UnicodeEncoding : Encoding
    {
        public const int CharSize = 2;
        private readonly int _high;

        public UnicodeEncoding() : this(false, true) { }
        public UnicodeEncoding(bool bigEndian, bool byteOrderMark) : this(bigEndian, byteOrderMark, false) { }

        public UnicodeEncoding(bool bigEndian, bool byteOrderMark, bool throwOnInvalidBytes) : base(bigEndian ? 1201
            : 1200, bigEndian ? "utf-16BE" : "utf-16", byteOrderMark, throwOnInvalidBytes) => _high = bigEndian ? 0 : 1;

        public override string EncodingName => _high == 0 ? "Unicode (Big-Endian)" : "Unicode";

        public override int GetMaxByteCount(int charCount) => MaxCount(charCount, 2);
        public override int GetMaxCharCount(int byteCount) => MaxCount(byteCount, 1) / 2 + 1;

        internal override int WriteScalar(int scalar, byte* bytes)
        {
            if (scalar > char.MaxValue)
            {
                return WriteScalar(0xD7C0 + (scalar >> 10), bytes) + WriteScalar(0xDC00 + (scalar & 0x3FF), bytes + 2);
            }
            bytes[_high] = (byte)(scalar >> 8);
            bytes[1 - _high] = (byte)scalar;
            return 2;
        }

        internal override int ReadScalar(byte* bytes, int available, out int scalar)
        {
            scalar = Invalid;
            if (available < 2 || (available < 4 && char.IsHighSurrogate(Unit(bytes))))
            {
                return 0;
            }
            if (available >= 4 && char.IsSurrogatePair(Unit(bytes), Unit(bytes + 2)))
            {
                scalar = char.ConvertToUtf32(Unit(bytes), Unit(bytes + 2));
                return 4;
            }
            scalar = char.IsSurrogate(Unit(bytes)) ? Invalid : Unit(bytes);
            return 2;
        }

        private char Unit(byte* bytes) => (char)(bytes[_high] << 8 | bytes[1 - _high]);
    }
}
