namespace System.Security.Cryptography
{
    /// <summary>RFC 2104.</summary>
    public abstract class HMAC : KeyedHashAlgorithm
    {
        private const byte InnerPad = 0x36;
        private const byte OuterPad = 0x5C;

        private readonly DigestKind _kind;
        private Digest? _inner;

        internal HMAC(DigestKind kind, int hashSize, byte[] key)
        {
            _kind = kind;
            HashSizeValue = hashSize;
            KeyValue = (byte[])Throw.NotNull(key, nameof(key)).Clone();
        }

        private Digest Inner => (_inner ?? (_inner = Keyed(InnerPad))).Value;

        public override void Initialize() => _inner = null;
        protected override void HashCore(byte[] array, int ibStart, int cbSize) =>
            Inner.Add(array.AsSpan(ibStart, cbSize));
        protected override byte[] HashFinal() => Keyed(OuterPad).Add(Inner.Finish()).Finish();

        private Digest Keyed(byte pad)
        {
            var block = new byte[_kind >= DigestKind.SHA384 ? 128 : 64];
            (KeyValue.Length > block.Length ? new Digest(_kind).Add(KeyValue).Finish() : KeyValue).CopyTo(block, 0);
            return new Digest(_kind).Add(Array.ConvertAll(block, part => (byte)(part ^ pad)));
        }
    }
}
