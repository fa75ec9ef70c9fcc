namespace System.Security.Cryptography
{
    public sealed class SHA256Managed : SHA256 { }
}
