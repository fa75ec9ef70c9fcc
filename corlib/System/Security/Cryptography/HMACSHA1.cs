namespace System.Security.Cryptography
{
    public class HMACSHA1 : HMAC
    {
        public HMACSHA1(byte[] key) : base(DigestKind.SHA1, SHA1.HashSizeInBits, key) { }

        public static byte[] HashData(byte[] key, byte[] source) => new HMACSHA1(key).ComputeHash(source);
        public static byte[] HashData(ReadOnlySpan<byte> key, ReadOnlySpan<byte> source) =>
            HashData(key.ToArray(), source.ToArray());
    }
}
