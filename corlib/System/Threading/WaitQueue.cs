using System.Collections.Generic;
using System.Threading.Tasks;

namespace System.Threading
{
    /// <summary>Those that await a semaphore or a channel, in order of arrival. One that is canceled or times out
    /// leaves at once. Every caller holds the owner's lock.</summary>
    internal sealed class WaitQueue<T>
    {
        private readonly LinkedList<T> _waiters = new LinkedList<T>();
        private readonly object _gate;

        public WaitQueue(object gate) => _gate = gate;

        public int Count => _waiters.Count;

        /// <summary>Keeps waiter until it is taken, or until promise completes.</summary>
        public void Add(T waiter, Task promise)
        {
            LinkedListNode<T> place = _waiters.AddLast(waiter);
            promise.Defer(() =>
            {
                lock (_gate)
                {
                    if (place.List != null)
                    {
                        _waiters.Remove(place);
                    }
                }
            });
        }

        public bool TryDequeue(out T waiter)
        {
            LinkedListNode<T> first = _waiters.First;
            waiter = first == null ? default(T) : first.Value;
            if (first != null)
            {
                _waiters.Remove(first);
            }
            return first != null;
        }
    }
}
