namespace System
{
    [Serializable]
    public class NotFiniteNumberException : ArithmeticException
    {
        private const string DefaultMessage = "The number is infinite or NaN.";

        public NotFiniteNumberException() : this(DefaultMessage) { }
        public NotFiniteNumberException(string message) : this(message, (Exception)null) { }

        public NotFiniteNumberException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131528);
        }
    }
}
