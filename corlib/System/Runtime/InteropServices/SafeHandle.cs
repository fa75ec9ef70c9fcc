using System.Runtime.ConstrainedExecution;
using System.Threading;

namespace System.Runtime.InteropServices
{
    public abstract class SafeHandle : CriticalFinalizerObject, IDisposable
    {
        protected IntPtr handle;
        private readonly bool _isOwner;
        private int _userCount = 1;
        private int _isDisposed;

        protected SafeHandle(IntPtr invalidHandleValue, bool ownsHandle)
        {
            handle = invalidHandleValue;
            _isOwner = ownsHandle;
        }

        ~SafeHandle()
        {
            Dispose(false);
        }

        public abstract bool IsInvalid { get; }
        public bool IsClosed { get; private set; }

        public void Close() => Dispose();

        public void Dispose()
        {
            Dispose(true);
            GC.SuppressFinalize(this);
        }

        public IntPtr DangerousGetHandle() => handle;
        public void SetHandleAsInvalid() => IsClosed = true;

        public void DangerousAddRef(ref bool success)
        {
            ObjectDisposedException.ThrowIf(IsClosed, this);
            Interlocked.Increment(ref _userCount);
            success = true;
        }

        public void DangerousRelease()
        {
            if (Interlocked.Decrement(ref _userCount) == 0 && !IsClosed)
            {
                bool isHeld = _isOwner && !IsInvalid;
                IsClosed = true;
                if (isHeld)
                {
                    ReleaseHandle();
                }
            }
        }

        protected abstract bool ReleaseHandle();
        protected void SetHandle(IntPtr handle) => this.handle = handle;

        protected virtual void Dispose(bool disposing)
        {
            if (Interlocked.Exchange(ref _isDisposed, 1) == 0)
            {
                DangerousRelease();
            }
        }
    }
}
