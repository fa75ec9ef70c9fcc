namespace System
{
    public class RankException : SystemException
    {
        private const string DefaultMessage =
            "Attempted to operate on an array with the incorrect number of dimensions.";

        public RankException() : this(DefaultMessage) { }
        public RankException(string message) : this(message, (Exception)null) { }

        public RankException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131517);
        }
    }
}
