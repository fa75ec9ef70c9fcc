namespace System.Security.Cryptography
{
    public sealed class SHA384Managed : SHA384 { }
}
