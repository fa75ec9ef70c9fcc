namespace System.Security.Cryptography
{
    public sealed class SHA512Managed : SHA512 { }
}
