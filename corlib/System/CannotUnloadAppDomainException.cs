namespace System
{
    [Serializable]
    public class CannotUnloadAppDomainException : SystemException
    {
        private const string DefaultMessage = "The domain could not be unloaded.";

        public CannotUnloadAppDomainException() : this(DefaultMessage) { }
        public CannotUnloadAppDomainException(string message) : this(message, (Exception)null) { }

        public CannotUnloadAppDomainException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131015);
        }
    }
}
