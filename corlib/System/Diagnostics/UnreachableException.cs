namespace System.Diagnostics
{
    public class UnreachableException : Exception
    {
        private const string DefaultMessage =
            "The program reached code that it should never reach.";

        public UnreachableException() : this(DefaultMessage) { }
        public UnreachableException(string message) : this(message, (Exception)null) { }

        public UnreachableException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
        }
    }
}
