namespace System.Security.Cryptography
{
    public sealed class MD5CryptoServiceProvider : MD5 { }
}
