namespace System.Threading
{
    public struct SpinLock
    {
        private int _state;

        public SpinLock(bool enableThreadOwnerTracking) => _state = 0;

        public bool IsHeld => Volatile.Read(ref _state) != 0;

        public void TryEnter(ref bool lockTaken) => lockTaken = Interlocked.Exchange(ref _state, 1) == 0;

        public void Enter(ref bool lockTaken)
        {
            for (TryEnter(ref lockTaken); !lockTaken; TryEnter(ref lockTaken))
            {
                Thread.Yield();
            }
        }

        public void Exit() => Volatile.Write(ref _state, 0);
        public void Exit(bool useMemoryBarrier) => Interlocked.Exchange(ref _state, 0);
    }
}
