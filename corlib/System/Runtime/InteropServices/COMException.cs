namespace System.Runtime.InteropServices
{
    [Serializable]
    public class COMException : ExternalException
    {
        public COMException() { }
        public COMException(string message) : base(message) { }
        public COMException(string message, Exception inner) : base(message, inner) { }
        public COMException(string message, int errorCode) : base(message, errorCode) { }
    }
}
