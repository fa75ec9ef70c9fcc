namespace System.IO
{
    [Serializable]
    public class PathTooLongException : IOException
    {
        private const string DefaultMessage = "The path, or a name in it, is longer than the system allows.";

        public PathTooLongException() : this(DefaultMessage) { }
        public PathTooLongException(string message) : this(message, (Exception)null) { }

        public PathTooLongException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x800700CE);
        }
    }
}
