namespace System
{
    public class MissingMethodException : MissingMemberException
    {
        private const string DefaultMessage = "Attempted to access a missing method.";

        public MissingMethodException() : this(DefaultMessage) { }

        public MissingMethodException(string className, string memberName)
            : this("Method '" + className + "." + memberName + "' not found.") { }

        public MissingMethodException(string message) : this(message, (Exception)null) { }

        public MissingMethodException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131513);
        }
    }
}
