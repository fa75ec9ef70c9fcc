namespace System
{
    [Serializable]
    public class IndexOutOfRangeException : SystemException
    {
        private const string DefaultMessage = "The index is negative or past the last element.";

        public IndexOutOfRangeException() : this(DefaultMessage) { }
        public IndexOutOfRangeException(string message) : this(message, (Exception)null) { }

        public IndexOutOfRangeException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131508);
        }
    }
}
