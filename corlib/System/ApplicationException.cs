using System.Runtime.Serialization;

namespace System
{
    [Serializable]
    public class ApplicationException : Exception
    {
        private const string DefaultMessage = "The application reported a failure.";

        public ApplicationException() : this(DefaultMessage) { }
        public ApplicationException(string message) : this(message, (Exception)null) { }

        public ApplicationException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131600);
        }

        protected ApplicationException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }
}
