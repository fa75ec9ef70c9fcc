namespace System
{
    [Serializable]
    public class MissingMemberException : MemberAccessException
    {
        private const string DefaultMessage = "The member does not exist.";

        public MissingMemberException() : this(DefaultMessage) { }

        public MissingMemberException(string className, string memberName)
            : this("The member '" + className + "." + memberName + "' does not exist.") { }

        public MissingMemberException(string message) : this(message, (Exception)null) { }

        public MissingMemberException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131512);
        }
    }
}
