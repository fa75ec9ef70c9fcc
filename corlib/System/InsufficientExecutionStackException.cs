namespace System
{
    public class InsufficientExecutionStackException : SystemException
    {
        private const string DefaultMessage = "Insufficient stack to continue executing the program safely.";

        public InsufficientExecutionStackException() : this(DefaultMessage) { }
        public InsufficientExecutionStackException(string message) : this(message, (Exception)null) { }

        public InsufficientExecutionStackException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131578);
        }
    }
}
