namespace System.IO
{
    [Serializable]
    public class FileLoadException : IOException
    {
        private const string DefaultMessage = "The file exists, but loading it failed.";

        public FileLoadException() : this(DefaultMessage) { }
        public FileLoadException(string message) : this(message, (Exception)null) { }

        public FileLoadException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131621);
        }
    }
}
