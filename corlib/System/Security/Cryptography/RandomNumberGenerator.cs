namespace System.Security.Cryptography
{
    public abstract class RandomNumberGenerator : IDisposable
    {
        public static RandomNumberGenerator Create() => new RNGCryptoServiceProvider();

        public static byte[] GetBytes(int count) =>
            Environment.RandomBytes(count >= 0 ? count : throw new ArgumentOutOfRangeException(nameof(count)));

        public static void Fill(Span<byte> data) => GetBytes(data.Length).CopyTo(data);
        public abstract void GetBytes(byte[] data);
        public void Dispose() { }
    }
}
