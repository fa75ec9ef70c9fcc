namespace System
{
    public class ArrayTypeMismatchException : SystemException
    {
        private const string DefaultMessage = "Attempted to access an element as a type incompatible with the array.";

        public ArrayTypeMismatchException() : this(DefaultMessage) { }
        public ArrayTypeMismatchException(string message) : this(message, (Exception)null) { }

        public ArrayTypeMismatchException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131503);
        }
    }
}
