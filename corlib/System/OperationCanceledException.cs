using System.Threading;

namespace System
{
    [Serializable]
    public class OperationCanceledException : SystemException
    {
        public OperationCanceledException() : this((string)null) { }
        public OperationCanceledException(string message) : this(message, null) { }
        public OperationCanceledException(CancellationToken token) : this(null, token) { }
        public OperationCanceledException(string message, CancellationToken token) : this(message, null, token) { }

        public OperationCanceledException(string message, Exception innerException)
            : this(message, innerException, default(CancellationToken)) { }

        public OperationCanceledException(string message, Exception innerException, CancellationToken token)
            : base(message ?? "The work was canceled before it finished.", innerException)
        {
            HResult = unchecked((int)0x8013153B);
            CancellationToken = token;
        }

        public CancellationToken CancellationToken { get; }
    }
}
