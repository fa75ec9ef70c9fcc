using System.Collections.Generic;

namespace System.Threading
{
    public class ReaderWriterLockSlim : IDisposable
    {
        private readonly List<int> _readers = new List<int>();
        private readonly List<int> _upgraders = new List<int>();
        private readonly List<int> _writers = new List<int>();

        public ReaderWriterLockSlim() { }
        public ReaderWriterLockSlim(LockRecursionPolicy recursionPolicy) => RecursionPolicy = recursionPolicy;

        public LockRecursionPolicy RecursionPolicy { get; }
        public int CurrentReadCount => _readers.Count;
        public bool IsReadLockHeld => Holds(_readers);
        public bool IsUpgradeableReadLockHeld => Holds(_upgraders);
        public bool IsWriteLockHeld => Holds(_writers);

        public void EnterReadLock() => TryEnterReadLock(Timeout.Infinite);
        public bool TryEnterReadLock(TimeSpan timeout) => TryEnterReadLock(Timeout.From(timeout));

        public bool TryEnterReadLock(int millisecondsTimeout) =>
            Enter(_readers, () => IsFree(_writers), millisecondsTimeout);

        public void ExitReadLock() => Exit(_readers);
        public void EnterUpgradeableReadLock() => TryEnterUpgradeableReadLock(Timeout.Infinite);
        public bool TryEnterUpgradeableReadLock(TimeSpan timeout) => TryEnterUpgradeableReadLock(Timeout.From(timeout));

        public bool TryEnterUpgradeableReadLock(int millisecondsTimeout) =>
            Enter(_upgraders, () => IsFree(_writers) && IsFree(_upgraders), millisecondsTimeout);

        public void ExitUpgradeableReadLock() => Exit(_upgraders);
        public void EnterWriteLock() => TryEnterWriteLock(Timeout.Infinite);
        public bool TryEnterWriteLock(TimeSpan timeout) => TryEnterWriteLock(Timeout.From(timeout));

        public bool TryEnterWriteLock(int millisecondsTimeout) =>
            Enter(_writers, () => IsFree(_writers) && IsFree(_upgraders) && IsFree(_readers), millisecondsTimeout);

        public void ExitWriteLock() => Exit(_writers);
        public void Dispose() { }

        private static bool IsFree(List<int> holders) =>
            holders.TrueForAll(id => id == Environment.CurrentManagedThreadId);

        private bool Holds(List<int> holders)
        {
            lock (_readers)
            {
                return holders.Contains(Environment.CurrentManagedThreadId);
            }
        }

        private bool Enter(List<int> holders, Func<bool> isAvailable, int timeout)
        {
            if (RecursionPolicy == LockRecursionPolicy.NoRecursion ? Holds(holders) || IsWriteLockHeld || IsReadLockHeld
                : holders != _readers && IsReadLockHeld && !IsWriteLockHeld && !IsUpgradeableReadLockHeld)
            {
                throw new LockRecursionException("The thread already holds this lock in a way that rules that out.");
            }
            lock (_readers)
            {
                bool isTaken = Waiting.Until(_readers, isAvailable, timeout, default(CancellationToken));
                if (isTaken)
                {
                    holders.Add(Environment.CurrentManagedThreadId);
                }
                return isTaken;
            }
        }

        private void Exit(List<int> holders)
        {
            lock (_readers)
            {
                if (!holders.Remove(Environment.CurrentManagedThreadId))
                {
                    throw new SynchronizationLockException("This thread has not taken the lock in that way.");
                }
                Monitor.PulseAll(_readers);
            }
        }
    }
}
