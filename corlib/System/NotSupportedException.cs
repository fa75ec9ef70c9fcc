using System.Runtime.Serialization;

namespace System
{
    [Serializable]
    public class NotSupportedException : SystemException
    {
        private const string DefaultMessage = "The object does not offer this operation.";

        public NotSupportedException() : this(DefaultMessage) { }
        public NotSupportedException(string message) : this(message, (Exception)null) { }

        public NotSupportedException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131515);
        }

        protected NotSupportedException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }
}
