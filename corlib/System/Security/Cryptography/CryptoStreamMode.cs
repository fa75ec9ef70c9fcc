namespace System.Security.Cryptography
{
    public enum CryptoStreamMode
    {
        Read,
        Write,
    }
}
