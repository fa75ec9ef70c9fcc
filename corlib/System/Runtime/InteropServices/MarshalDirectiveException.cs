namespace System.Runtime.InteropServices
{
    [Serializable]
    public class MarshalDirectiveException : SystemException
    {
        private const string DefaultMessage = "The signature cannot be marshalled as it is declared.";

        public MarshalDirectiveException() : this(DefaultMessage) { }
        public MarshalDirectiveException(string message) : this(message, (Exception)null) { }

        public MarshalDirectiveException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131535);
        }
    }
}
