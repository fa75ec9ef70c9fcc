namespace System
{
    [Serializable]
    public class DllNotFoundException : TypeLoadException
    {
        private const string DefaultMessage = "A native library could not be loaded.";

        public DllNotFoundException() : this(DefaultMessage) { }
        public DllNotFoundException(string message) : this(message, (Exception)null) { }

        public DllNotFoundException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131524);
        }
    }
}
