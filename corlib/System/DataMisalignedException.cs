namespace System
{
    public class DataMisalignedException : SystemException
    {
        private const string DefaultMessage = "A datatype misalignment was detected in a load or store instruction.";

        public DataMisalignedException() : this(DefaultMessage) { }
        public DataMisalignedException(string message) : this(message, (Exception)null) { }

        public DataMisalignedException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131541);
        }
    }
}
