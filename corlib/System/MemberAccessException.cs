namespace System
{
    [Serializable]
    public class MemberAccessException : SystemException
    {
        private const string DefaultMessage = "The caller may not use that member.";

        public MemberAccessException() : this(DefaultMessage) { }
        public MemberAccessException(string message) : this(message, (Exception)null) { }

        public MemberAccessException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x8013151A);
        }
    }
}
