namespace System.Security
{
    [Serializable]
    public class SecurityException : SystemException
    {
        private const string DefaultMessage = "The code is not trusted to do this.";

        public SecurityException() : this(DefaultMessage) { }
        public SecurityException(string message) : this(message, (Exception)null) { }

        public SecurityException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x8013150A);
        }
    }
}
