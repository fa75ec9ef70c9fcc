namespace System
{
    [Serializable]
    public class ExecutionEngineException : SystemException
    {
        private const string DefaultMessage = "The engine has failed.";

        public ExecutionEngineException() : this(DefaultMessage) { }
        public ExecutionEngineException(string message) : this(message, (Exception)null) { }

        public ExecutionEngineException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131506);
        }
    }
}
