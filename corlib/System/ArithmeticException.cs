namespace System
{
    [Serializable]
    public class ArithmeticException : SystemException
    {
        private const string DefaultMessage = "The calculation has no result.";

        public ArithmeticException() : this(DefaultMessage) { }
        public ArithmeticException(string message) : this(message, (Exception)null) { }

        public ArithmeticException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80070216);
        }
    }
}
