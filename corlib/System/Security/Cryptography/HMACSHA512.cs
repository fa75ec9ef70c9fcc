namespace System.Security.Cryptography
{
    public class HMACSHA512 : HMAC
    {
        public HMACSHA512(byte[] key) : base(DigestKind.SHA512, SHA512.HashSizeInBits, key) { }

        public static byte[] HashData(byte[] key, byte[] source) => new HMACSHA512(key).ComputeHash(source);
        public static byte[] HashData(ReadOnlySpan<byte> key, ReadOnlySpan<byte> source) =>
            HashData(key.ToArray(), source.ToArray());
    }
}
