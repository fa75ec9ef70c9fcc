namespace System
{
    [Serializable]
    public class RankException : SystemException
    {
        private const string DefaultMessage =
            "The array has the wrong rank for this.";

        public RankException() : this(DefaultMessage) { }
        public RankException(string message) : this(message, (Exception)null) { }

        public RankException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131517);
        }
    }
}
