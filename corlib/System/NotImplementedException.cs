namespace System
{
    [Serializable]
    public class NotImplementedException : SystemException
    {
        private const string DefaultMessage = "This has not been written yet.";

        public NotImplementedException() : this(DefaultMessage) { }
        public NotImplementedException(string message) : this(message, (Exception)null) { }

        public NotImplementedException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80004001);
        }
    }
}
