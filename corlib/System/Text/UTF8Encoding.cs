namespace System.Text
{
    public unsafe class UTF8Encoding : Encoding
    {
        public UTF8Encoding() : this(false) { }
        public UTF8Encoding(bool encoderShouldEmitUTF8Identifier) : this(encoderShouldEmitUTF8Identifier, false) { }

        public UTF8Encoding(bool encoderShouldEmitUTF8Identifier, bool throwOnInvalidBytes)
            : base(65001, "utf-8", encoderShouldEmitUTF8Identifier, throwOnInvalidBytes) { }

        public override string EncodingName => "Unicode (UTF-8)";

        public override int GetMaxByteCount(int charCount) => MaxCount(charCount, 3);
        public override int GetMaxCharCount(int byteCount) => MaxCount(byteCount, 1);

        internal override int WriteScalar(int scalar, byte* bytes)
        {
            int size = scalar < 0x80 ? 1 : scalar < 0x800 ? 2 : scalar < 0x10000 ? 3 : 4;
            for (int i = size - 1; i > 0; i--, scalar >>= 6)
            {
                bytes[i] = (byte)(0x80 | (scalar & 0x3F));
            }
            bytes[0] = (byte)(size == 1 ? scalar : (0xF00 >> size) | scalar);
            return size;
        }

        /// <summary>Follows table 3-7 of the Unicode standard, and replaces each maximal ill-formed part
        /// once.</summary>
        internal override int ReadScalar(byte* bytes, int available, out int scalar)
        {
            int lead = bytes[0];
            scalar = Invalid;
            if (lead < 0xC2 || lead > 0xF4)
            {
                return 1;
            }
            int size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
            int low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
            int high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
            int value = lead & (0x7F >> size);
            for (int i = 1; i < size; i++, low = 0x80, high = 0xBF)
            {
                if (i == available || bytes[i] < low || bytes[i] > high)
                {
                    return i == available ? 0 : i;
                }
                value = value << 6 | (bytes[i] & 0x3F);
            }
            scalar = value;
            return size;
        }
    }
}
