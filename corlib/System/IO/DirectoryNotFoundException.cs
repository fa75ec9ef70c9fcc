namespace System.IO
{
    public class DirectoryNotFoundException : IOException
    {
        private const string DefaultMessage = "Attempted to access a path that is not on the disk.";

        public DirectoryNotFoundException() : this(DefaultMessage) { }
        public DirectoryNotFoundException(string message) : this(message, (Exception)null) { }

        public DirectoryNotFoundException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80070003);
        }
    }
}
