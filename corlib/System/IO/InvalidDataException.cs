namespace System.IO
{
    [Serializable]
    public class InvalidDataException : SystemException
    {
        private const string DefaultMessage = "The data is damaged or of another format.";

        public InvalidDataException() : this(DefaultMessage) { }
        public InvalidDataException(string message) : this(message, (Exception)null) { }

        public InvalidDataException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
        }
    }
}
