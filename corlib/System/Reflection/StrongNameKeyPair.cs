namespace System.Reflection
{
    /// <summary>As in .NET, it cannot be made. Libraries name it in their fields and signatures.</summary>
    public class StrongNameKeyPair
    {
        public StrongNameKeyPair(byte[] keyPairArray) =>
            throw new PlatformNotSupportedException("corlib cannot sign with a key pair.");
    }
}
