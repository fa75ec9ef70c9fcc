namespace System
{
    public class MissingFieldException : MissingMemberException
    {
        private const string DefaultMessage = "Attempted to access a non-existing field.";

        public MissingFieldException() : this(DefaultMessage) { }

        public MissingFieldException(string className, string memberName)
            : this("Field '" + className + "." + memberName + "' not found.") { }

        public MissingFieldException(string message) : this(message, (Exception)null) { }

        public MissingFieldException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131511);
        }
    }
}
