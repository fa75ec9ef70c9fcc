namespace System.Security.Cryptography
{
    public abstract class SHA1 : HashAlgorithm
    {
        private Digest _digest = new Digest(DigestKind.SHA1);

        internal SHA1() => HashSizeValue = 160;

        public static SHA1 Create() => new SHA1Managed();

        public static byte[] HashData(byte[] source) =>
            HashData(new ReadOnlySpan<byte>(Throw.NotNull(source, nameof(source))));

        public static byte[] HashData(ReadOnlySpan<byte> source) => new Digest(DigestKind.SHA1).Add(source).Finish();
        public override void Initialize() => _digest = new Digest(DigestKind.SHA1);

        protected override void HashCore(byte[] array, int ibStart, int cbSize) =>
            _digest.Add(array.AsSpan(ibStart, cbSize));

        protected override byte[] HashFinal() => _digest.Finish();
    }
}
