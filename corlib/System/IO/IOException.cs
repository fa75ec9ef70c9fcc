using System.Runtime.Serialization;

namespace System.IO
{
    [Serializable]
    public class IOException : SystemException
    {
        private const string DefaultMessage = "Reading or writing failed.";

        public IOException() : this(DefaultMessage) { }
        public IOException(string message) : this(message, (Exception)null) { }

        public IOException(string message, Exception innerException) : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131620);
        }

        public IOException(string message, int hresult) : base(message) => HResult = hresult;

        protected IOException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }
}
