namespace System.IO
{
    [Serializable]
    public class EndOfStreamException : IOException
    {
        private const string DefaultMessage = "The stream ended too soon.";

        public EndOfStreamException() : this(DefaultMessage) { }
        public EndOfStreamException(string message) : this(message, (Exception)null) { }

        public EndOfStreamException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80070026);
        }
    }
}
