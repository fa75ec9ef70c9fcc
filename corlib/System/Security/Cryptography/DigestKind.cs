namespace System.Security.Cryptography
{
    internal enum DigestKind
    {
        MD5,
        SHA1,
        SHA256,
        SHA384,
        SHA512,
    }
}
