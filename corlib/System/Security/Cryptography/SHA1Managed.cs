namespace System.Security.Cryptography
{
    public sealed class SHA1Managed : SHA1 { }
}
