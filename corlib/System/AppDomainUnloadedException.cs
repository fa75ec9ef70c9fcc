namespace System
{
    [Serializable]
    public class AppDomainUnloadedException : SystemException
    {
        private const string DefaultMessage = "The domain has been unloaded.";

        public AppDomainUnloadedException() : this(DefaultMessage) { }
        public AppDomainUnloadedException(string message) : this(message, (Exception)null) { }

        public AppDomainUnloadedException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131014);
        }
    }
}
