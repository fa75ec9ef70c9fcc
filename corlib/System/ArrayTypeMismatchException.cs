namespace System
{
    [Serializable]
    public class ArrayTypeMismatchException : SystemException
    {
        private const string DefaultMessage = "The array's element type does not allow this.";

        public ArrayTypeMismatchException() : this(DefaultMessage) { }
        public ArrayTypeMismatchException(string message) : this(message, (Exception)null) { }

        public ArrayTypeMismatchException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131503);
        }
    }
}
