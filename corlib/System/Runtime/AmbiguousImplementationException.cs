namespace System.Runtime
{
    [Serializable]
    public sealed class AmbiguousImplementationException : Exception
    {
        private const string DefaultMessage = "Several interfaces give the method a body, and none overrides the rest.";

        public AmbiguousImplementationException() : this(DefaultMessage) { }
        public AmbiguousImplementationException(string message) : this(message, null) { }

        public AmbiguousImplementationException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x8013106A);
        }
    }
}
