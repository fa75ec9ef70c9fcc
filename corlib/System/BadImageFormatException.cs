namespace System
{
    [Serializable]
    public class BadImageFormatException : SystemException
    {
        private const string DefaultMessage = "The file is not a well-formed assembly.";

        public BadImageFormatException() : this(DefaultMessage) { }
        public BadImageFormatException(string message, string fileName) : this(message) => FileName = fileName;
        public BadImageFormatException(string message) : this(message, (Exception)null) { }

        public BadImageFormatException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x8007000B);
        }

        public string FileName { get; }
    }
}
