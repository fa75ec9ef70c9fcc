namespace System
{
    public class MissingMemberException : MemberAccessException
    {
        private const string DefaultMessage = "Attempted to access a missing member.";

        public MissingMemberException() : this(DefaultMessage) { }

        public MissingMemberException(string className, string memberName)
            : this("Member '" + className + "." + memberName + "' not found.") { }

        public MissingMemberException(string message) : this(message, (Exception)null) { }

        public MissingMemberException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131512);
        }
    }
}
