namespace System
{
    [Serializable]
    public class PlatformNotSupportedException : NotSupportedException
    {
        private const string DefaultMessage = "This system does not offer the operation.";

        public PlatformNotSupportedException() : this(DefaultMessage) { }
        public PlatformNotSupportedException(string message) : this(message, (Exception)null) { }

        public PlatformNotSupportedException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131539);
        }
    }
}
