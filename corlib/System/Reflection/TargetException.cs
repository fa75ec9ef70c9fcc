namespace System.Reflection
{
    [Serializable]
    public class TargetException : ApplicationException
    {
        private const string DefaultMessage = "The object is not of the member's type.";

        public TargetException() : this(DefaultMessage) { }
        public TargetException(string message) : this(message, (Exception)null) { }

        public TargetException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131603);
        }
    }
}
