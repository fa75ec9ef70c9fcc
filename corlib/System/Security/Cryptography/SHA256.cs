namespace System.Security.Cryptography
{
    public abstract class SHA256 : HashAlgorithm
    {
        private Digest _digest = new Digest(DigestKind.SHA256);

        internal SHA256() => HashSizeValue = 256;

        public static SHA256 Create() => new SHA256Managed();

        public static byte[] HashData(byte[] source) =>
            HashData(new ReadOnlySpan<byte>(Throw.NotNull(source, nameof(source))));

        public static byte[] HashData(ReadOnlySpan<byte> source) => new Digest(DigestKind.SHA256).Add(source).Finish();
        public override void Initialize() => _digest = new Digest(DigestKind.SHA256);

        protected override void HashCore(byte[] array, int ibStart, int cbSize) =>
            _digest.Add(array.AsSpan(ibStart, cbSize));

        protected override byte[] HashFinal() => _digest.Finish();
    }
}
