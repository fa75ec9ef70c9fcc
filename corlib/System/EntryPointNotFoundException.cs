namespace System
{
    [Serializable]
    public class EntryPointNotFoundException : TypeLoadException
    {
        private const string DefaultMessage = "The native library has no such function.";

        public EntryPointNotFoundException() : this(DefaultMessage) { }
        public EntryPointNotFoundException(string message) : this(message, (Exception)null) { }

        public EntryPointNotFoundException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131523);
        }
    }
}
