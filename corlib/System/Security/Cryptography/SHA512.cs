using System.IO;

namespace System.Security.Cryptography
{
    public abstract class SHA512 : HashAlgorithm
    {
        public const int HashSizeInBytes = 64;
        public const int HashSizeInBits = 8 * HashSizeInBytes;

        private Digest _digest = new Digest(DigestKind.SHA512);

        internal SHA512() => HashSizeValue = HashSizeInBits;

        public static SHA512 Create() => new SHA512Managed();

        public static byte[] HashData(byte[] source) =>
            HashData(new ReadOnlySpan<byte>(Throw.NotNull(source, nameof(source))));

        public static byte[] HashData(ReadOnlySpan<byte> source) => new Digest(DigestKind.SHA512).Add(source).Finish();
        public static byte[] HashData(Stream source) => Create().ComputeHash(source);
        public static int HashData(ReadOnlySpan<byte> source, Span<byte> destination) =>
            Digest.Deliver(HashData(source), destination);
        public override void Initialize() => _digest = new Digest(DigestKind.SHA512);

        protected override void HashCore(byte[] array, int ibStart, int cbSize) =>
            _digest.Add(array.AsSpan(ibStart, cbSize));

        protected override byte[] HashFinal() => _digest.Finish();
    }
}
