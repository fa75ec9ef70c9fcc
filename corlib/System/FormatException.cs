using System.Runtime.Serialization;

namespace System
{
    [Serializable]
    public class FormatException : SystemException
    {
        private const string DefaultMessage = "The text is not in the form that is needed.";

        public FormatException() : this(DefaultMessage) { }
        public FormatException(string message) : this(message, (Exception)null) { }

        public FormatException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131537);
        }

        protected FormatException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }
}
