namespace System.Text
{
    internal sealed unsafe class Latin1Encoding : Encoding
    {
        public Latin1Encoding() : base(28591, "iso-8859-1", false, false) { }

        public override string EncodingName => "Western European (ISO)";
        internal override char Replacement => '?';

        public override int GetMaxByteCount(int charCount) => MaxCount(charCount, 1);
        public override int GetMaxCharCount(int byteCount) => MaxCount(byteCount, 1) - 1;

        internal override int WriteScalar(int scalar, byte* bytes)
        {
            *bytes = (byte)scalar;
            return scalar <= 0xFF ? 1 : 0;
        }

        internal override int ReadScalar(byte* bytes, int available, out int scalar)
        {
            scalar = *bytes;
            scalar = scalar <= 0xFF ? scalar : Invalid;
            return 1;
        }
    }
}
