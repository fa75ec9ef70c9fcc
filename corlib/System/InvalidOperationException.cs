using System.Runtime.Serialization;

namespace System
{
    [Serializable]
    public class InvalidOperationException : SystemException
    {
        private const string DefaultMessage = "The object's present state does not allow this.";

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
