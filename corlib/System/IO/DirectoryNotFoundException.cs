namespace System.IO
{
    [Serializable]
    public class DirectoryNotFoundException : IOException
    {
        private const string DefaultMessage = "A directory in the path does not exist.";

        public DirectoryNotFoundException() : this(DefaultMessage) { }
        public DirectoryNotFoundException(string message) : this(message, (Exception)null) { }

        public DirectoryNotFoundException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80070003);
        }
    }
}
