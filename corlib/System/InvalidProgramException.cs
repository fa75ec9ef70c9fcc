namespace System
{
    public class InvalidProgramException : SystemException
    {
        private const string DefaultMessage = "Common Language Runtime detected an invalid program.";

        public InvalidProgramException() : this(DefaultMessage) { }
        public InvalidProgramException(string message) : this(message, (Exception)null) { }

        public InvalidProgramException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x8013153A);
        }
    }
}
