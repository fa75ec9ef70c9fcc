namespace System.Threading
{
    public sealed class Mutex : WaitHandle
    {
        private int _owner;
        private int _depth;

        public Mutex() { }

        public Mutex(bool initiallyOwned)
        {
            if (initiallyOwned)
            {
                Take();
            }
        }

        internal override bool IsSignaled => _depth == 0 || _owner == Environment.CurrentManagedThreadId;

        public void ReleaseMutex()
        {
            RequireOpen();
            lock (Gate)
            {
                _depth -= _depth > 0 && IsSignaled ? 1 : throw new ApplicationException(
                    "This thread has not taken the lock.");
                Waiting.Wake(Gate);
            }
        }

        internal override void Take()
        {
            _owner = Environment.CurrentManagedThreadId;
            _depth++;
        }
    }
}
