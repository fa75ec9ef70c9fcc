namespace System.Resources
{
    public class MissingManifestResourceException : SystemException
    {
        public MissingManifestResourceException() : this("Unable to find manifest resource.") { }
        public MissingManifestResourceException(string message) : base(message) =>
            HResult = unchecked((int)0x80131532);
    }
}
