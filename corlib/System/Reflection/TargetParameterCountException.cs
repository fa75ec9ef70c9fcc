namespace System.Reflection
{
    public class TargetParameterCountException : ApplicationException
    {
        private const string DefaultMessage = "Parameter count mismatch.";

        public TargetParameterCountException() : this(DefaultMessage) { }
        public TargetParameterCountException(string message) : this(message, (Exception)null) { }

        public TargetParameterCountException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x8002000E);
        }
    }
}
