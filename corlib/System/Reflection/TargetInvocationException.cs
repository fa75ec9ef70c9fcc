namespace System.Reflection
{
    [Serializable]
    public class TargetInvocationException : ApplicationException
    {
        private const string DefaultMessage = "The invoked member threw; InnerException says what.";

        public TargetInvocationException() : this(DefaultMessage) { }
        public TargetInvocationException(string message) : this(message, (Exception)null) { }

        public TargetInvocationException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131604);
        }

        public TargetInvocationException(Exception inner) : this(null, inner) { }
    }
}
