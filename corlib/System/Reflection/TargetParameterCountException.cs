namespace System.Reflection
{
    [Serializable]
    public class TargetParameterCountException : ApplicationException
    {
        private const string DefaultMessage = "The number of arguments differs from the number of parameters.";

        public TargetParameterCountException() : this(DefaultMessage) { }
        public TargetParameterCountException(string message) : this(message, (Exception)null) { }

        public TargetParameterCountException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x8002000E);
        }
    }
}
