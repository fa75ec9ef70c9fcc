using System.Runtime.Serialization;

namespace System.IO
{
    [Serializable]
    public class FileNotFoundException : IOException
    {
        private const string DefaultMessage = "The file does not exist.";

        public FileNotFoundException() : this(DefaultMessage) { }
        public FileNotFoundException(string message) : this(message, (Exception)null) { }

        public FileNotFoundException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80070002);
        }

        public FileNotFoundException(string message, string fileName) : this(message) => FileName = fileName;
        public string FileName { get; }

        protected FileNotFoundException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }
}
