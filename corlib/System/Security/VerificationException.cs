namespace System.Security
{
    [Serializable]
    public class VerificationException : SystemException
    {
        private const string DefaultMessage = "The code is not verifiable.";

        public VerificationException() : this(DefaultMessage) { }
        public VerificationException(string message) : this(message, (Exception)null) { }

        public VerificationException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x8013150D);
        }
    }
}
