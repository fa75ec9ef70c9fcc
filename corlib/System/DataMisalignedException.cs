namespace System
{
    [Serializable]
    public class DataMisalignedException : SystemException
    {
        private const string DefaultMessage = "The address is not aligned for its type.";

        public DataMisalignedException() : this(DefaultMessage) { }
        public DataMisalignedException(string message) : this(message, (Exception)null) { }

        public DataMisalignedException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131541);
        }
    }
}
