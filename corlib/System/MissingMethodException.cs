namespace System
{
    [Serializable]
    public class MissingMethodException : MissingMemberException
    {
        private const string DefaultMessage = "The method does not exist.";

        public MissingMethodException() : this(DefaultMessage) { }

        public MissingMethodException(string className, string memberName)
            : this("The method '" + className + "." + memberName + "' does not exist.") { }

        public MissingMethodException(string message) : this(message, (Exception)null) { }

        public MissingMethodException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131513);
        }
    }
}
