namespace System.Security.Cryptography
{
    public sealed class RNGCryptoServiceProvider : RandomNumberGenerator
    {
        public override void GetBytes(byte[] data) => Fill(Throw.NotNull(data, nameof(data)));
    }
}
