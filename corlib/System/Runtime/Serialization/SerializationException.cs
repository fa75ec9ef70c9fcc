namespace System.Runtime.Serialization
{
    [Serializable]
    public class SerializationException : SystemException
    {
        private const string DefaultMessage = "The object could not be serialised or deserialised.";

        public SerializationException() : this(DefaultMessage) { }
        public SerializationException(string message) : this(message, (Exception)null) { }

        public SerializationException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x8013150C);
        }
    }
}
