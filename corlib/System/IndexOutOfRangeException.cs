namespace System
{
    public class IndexOutOfRangeException : SystemException
    {
        private const string DefaultMessage = "Index was outside the bounds of the array.";

        public IndexOutOfRangeException() : this(DefaultMessage) { }
        public IndexOutOfRangeException(string message) : this(message, (Exception)null) { }

        public IndexOutOfRangeException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131508);
        }
    }
}
