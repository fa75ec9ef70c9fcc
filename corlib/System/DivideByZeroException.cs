namespace System
{
    [Serializable]
    public class DivideByZeroException : ArithmeticException
    {
        private const string DefaultMessage = "The divisor is zero.";

        public DivideByZeroException() : this(DefaultMessage) { }
        public DivideByZeroException(string message) : this(message, (Exception)null) { }

        public DivideByZeroException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80020012);
        }
    }
}
