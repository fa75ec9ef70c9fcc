using System.Runtime.Serialization;

namespace System
{
    [Serializable]
    public class SystemException : Exception
    {
        private const string DefaultMessage = "The runtime reported a failure.";

        public SystemException() : this(DefaultMessage) { }
        public SystemException(string message) : this(message, (Exception)null) { }

        public SystemException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131501);
        }

        protected SystemException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }
}
