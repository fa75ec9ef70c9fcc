namespace System.Collections.Generic
{
    [Serializable]
    public class KeyNotFoundException : SystemException
    {
        private const string DefaultMessage = "The collection has no such key.";

        public KeyNotFoundException() : this(DefaultMessage) { }
        public KeyNotFoundException(string message) : this(message, (Exception)null) { }

        public KeyNotFoundException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131577);
        }
    }
}
