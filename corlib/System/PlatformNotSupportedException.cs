namespace System
{
    public class PlatformNotSupportedException : NotSupportedException
    {
        private const string DefaultMessage = "Operation is not supported on this platform.";

        public PlatformNotSupportedException() : this(DefaultMessage) { }
        public PlatformNotSupportedException(string message) : this(message, (Exception)null) { }

        public PlatformNotSupportedException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131539);
        }
    }
}
