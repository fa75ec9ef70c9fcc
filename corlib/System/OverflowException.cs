namespace System
{
    [Serializable]
    public class OverflowException : ArithmeticException
    {
        private const string DefaultMessage = "The result does not fit its type.";

        public OverflowException() : this(DefaultMessage) { }
        public OverflowException(string message) : this(message, (Exception)null) { }

        public OverflowException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131516);
        }
    }
}
