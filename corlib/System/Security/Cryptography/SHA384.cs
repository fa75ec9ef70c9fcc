namespace System.Security.Cryptography
{
    public abstract class SHA384 : HashAlgorithm
    {
        private Digest _digest = new Digest(DigestKind.SHA384);

        internal SHA384() => HashSizeValue = 384;

        public static SHA384 Create() => new SHA384Managed();

        public static byte[] HashData(byte[] source) =>
            HashData(new ReadOnlySpan<byte>(Throw.NotNull(source, nameof(source))));

        public static byte[] HashData(ReadOnlySpan<byte> source) => new Digest(DigestKind.SHA384).Add(source).Finish();
        public override void Initialize() => _digest = new Digest(DigestKind.SHA384);

        protected override void HashCore(byte[] array, int ibStart, int cbSize) =>
            _digest.Add(array.AsSpan(ibStart, cbSize));

        protected override byte[] HashFinal() => _digest.Finish();
    }
}
