namespace System.Text
{
    public sealed unsafe class UTF32Encoding : Encoding
    {
        private readonly int _lowest;

        public UTF32Encoding() : this(false, true) { }
        public UTF32Encoding(bool bigEndian, bool byteOrderMark) : this(bigEndian, byteOrderMark, false) { }

        public UTF32Encoding(bool bigEndian, bool byteOrderMark, bool throwOnInvalidCharacters) : base(bigEndian ? 12001
            : 12000, bigEndian ? "utf-32BE" : "utf-32", byteOrderMark, throwOnInvalidCharacters) => _lowest = bigEndian
            ? 3 : 0;

        public override string EncodingName => _lowest == 0 ? "Unicode (UTF-32)" : "Unicode (UTF-32 Big-Endian)";

        public override int GetMaxByteCount(int charCount) => MaxCount(charCount, 4);
        public override int GetMaxCharCount(int byteCount) => MaxCount(byteCount / 2, 1) + 1;

        internal override int WriteScalar(int scalar, byte* bytes)
        {
            for (int i = 0; i < 4; i++)
            {
                bytes[i ^ _lowest] = (byte)(scalar >> (8 * i));
            }
            return 4;
        }

        internal override int ReadScalar(byte* bytes, int available, out int scalar)
        {
            scalar = 0;
            for (int i = 0; i < 4 && available >= 4; i++)
            {
                scalar |= bytes[i ^ _lowest] << (8 * i);
            }
            scalar = (uint)scalar > 0x10FFFF || (scalar >= 0xD800 && scalar <= 0xDFFF) ? Invalid : scalar;
            return available < 4 ? 0 : 4;
        }
    }
}
