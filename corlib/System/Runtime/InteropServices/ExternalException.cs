namespace System.Runtime.InteropServices
{
    [Serializable]
    public class ExternalException : SystemException
    {
        private const string DefaultMessage = "Native code reported a failure.";

        public ExternalException() : this(DefaultMessage) { }
        public ExternalException(string message) : this(message, (Exception)null) { }

        public ExternalException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80004005);
        }

        public ExternalException(string message, int errorCode) : base(message) => HResult = errorCode;
        public virtual int ErrorCode => HResult;
    }
}
