namespace System.Security.Cryptography
{
    public class HMACSHA256 : HMAC
    {
        public HMACSHA256(byte[] key) : base(DigestKind.SHA256, SHA256.HashSizeInBits, key) { }

        public static byte[] HashData(byte[] key, byte[] source) => new HMACSHA256(key).ComputeHash(source);
        public static byte[] HashData(ReadOnlySpan<byte> key, ReadOnlySpan<byte> source) =>
            HashData(key.ToArray(), source.ToArray());
    }
}
