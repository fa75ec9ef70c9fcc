namespace System.Security.Cryptography
{
    public sealed class SHA1CryptoServiceProvider : SHA1 { }
}
