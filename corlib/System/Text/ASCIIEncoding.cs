namespace System.Text
{
    public unsafe class ASCIIEncoding : Encoding
    {
        public ASCIIEncoding() : base(20127, "us-ascii", false, false) { }

        public override string EncodingName => "US-ASCII";
        internal override char Replacement => '?';

        public override int GetMaxByteCount(int charCount) => MaxCount(charCount, 1);
        public override int GetMaxCharCount(int byteCount) => MaxCount(byteCount, 1) - 1;

        internal override int WriteScalar(int scalar, byte* bytes)
        {
            *bytes = (byte)scalar;
            return scalar <= 0x7F ? 1 : 0;
        }

        internal override int ReadScalar(byte* bytes, int available, out int scalar)
        {
            scalar = *bytes;
            scalar = scalar <= 0x7F ? scalar : Invalid;
            return 1;
        }
    }
}
