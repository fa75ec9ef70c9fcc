using System.Runtime.Serialization;

namespace System
{
    public class InvalidOperationException : SystemException
    {
        private const string DefaultMessage = "Operation is not valid due to the current state of the object.";

        public InvalidOperationException() : this(DefaultMessage) { }
        public InvalidOperationException(string message) : this(message, (Exception)null) { }

        public InvalidOperationException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131509);
        }

        protected InvalidOperationException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }
}
