namespace System.Diagnostics
{
    public class UnreachableException : Exception
    {
        private const string DefaultMessage =
            "The program executed an instruction that was thought to be unreachable.";

        public UnreachableException() : this(DefaultMessage) { }
        public UnreachableException(string message) : this(message, (Exception)null) { }

        public UnreachableException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
        }
    }
}
