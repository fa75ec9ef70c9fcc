namespace System
{
    [Serializable]
    public class MethodAccessException : MemberAccessException
    {
        private const string DefaultMessage = "The caller may not use that method.";

        public MethodAccessException() : this(DefaultMessage) { }
        public MethodAccessException(string message) : this(message, (Exception)null) { }

        public MethodAccessException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131510);
        }
    }
}
