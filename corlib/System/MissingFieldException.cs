namespace System
{
    [Serializable]
    public class MissingFieldException : MissingMemberException
    {
        private const string DefaultMessage = "The field does not exist.";

        public MissingFieldException() : this(DefaultMessage) { }

        public MissingFieldException(string className, string memberName)
            : this("The field '" + className + "." + memberName + "' does not exist.") { }

        public MissingFieldException(string message) : this(message, (Exception)null) { }

        public MissingFieldException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131511);
        }
    }
}
