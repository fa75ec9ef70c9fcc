namespace System.Resources
{
    [Serializable]
    public class MissingManifestResourceException : SystemException
    {
        public MissingManifestResourceException() : this("The assembly has no such resource.") { }
        public MissingManifestResourceException(string message) : base(message) =>
            HResult = unchecked((int)0x80131532);
    }
}
