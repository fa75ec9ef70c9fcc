using System.Runtime.ConstrainedExecution;
using System.Threading;

namespace System.Runtime.InteropServices
{
    public abstract class CriticalHandle : CriticalFinalizerObject, IDisposable
    {
        protected IntPtr handle; // The engine reads and writes this by position.
        private int _isClosed;

        protected CriticalHandle(IntPtr invalidHandleValue) => handle = invalidHandleValue;

        ~CriticalHandle()
        {
            Dispose(false);
        }

        public abstract bool IsInvalid { get; }
        public bool IsClosed => _isClosed != 0;

        public void Close() => Dispose(true);
        public void Dispose() => Dispose(true);

        public void SetHandleAsInvalid()
        {
            _isClosed = 1;
            GC.SuppressFinalize(this);
        }

        protected abstract bool ReleaseHandle();
        protected void SetHandle(IntPtr handle) => this.handle = handle;

        protected virtual void Dispose(bool disposing)
        {
            if (Interlocked.Exchange(ref _isClosed, 1) == 0 && !IsInvalid)
            {
                ReleaseHandle();
            }
            GC.SuppressFinalize(this);
        }
    }
}
