namespace System.Reflection
{
    [Serializable]
    public class AmbiguousMatchException : SystemException
    {
        private const string DefaultMessage = "More than one member fits.";

        public AmbiguousMatchException() : this(DefaultMessage) { }
        public AmbiguousMatchException(string message) : this(message, (Exception)null) { }

        public AmbiguousMatchException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x8000211D);
        }
    }
}
