namespace System
{
    [Serializable]
    public class NullReferenceException : SystemException
    {
        private const string DefaultMessage = "A null reference was used as an object.";

        public NullReferenceException() : this(DefaultMessage) { }
        public NullReferenceException(string message) : this(message, (Exception)null) { }

        public NullReferenceException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80004003);
        }
    }
}
