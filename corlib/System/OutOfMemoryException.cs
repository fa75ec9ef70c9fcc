namespace System
{
    [Serializable]
    public class OutOfMemoryException : SystemException
    {
        private const string DefaultMessage = "There is not enough memory.";

        public OutOfMemoryException() : this(DefaultMessage) { }
        public OutOfMemoryException(string message) : this(message, (Exception)null) { }

        public OutOfMemoryException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x8007000E);
        }
    }
}
