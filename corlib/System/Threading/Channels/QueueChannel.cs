using System.Collections.Generic;
using System.Threading.Tasks;

namespace System.Threading.Channels
{
    /// <summary>A queue behind one lock. Those that wait are served in order, and resume on the pool.</summary>
    internal sealed class QueueChannel<T> : Channel<T>
    {
        private readonly LinkedList<T> _items = new LinkedList<T>();
        private readonly WaitQueue<Task<T>> _readers;
        private readonly WaitQueue<KeyValuePair<Task<bool>, T>> _writers;
        private readonly WaitQueue<Task<bool>> _awaitingItems;
        private readonly WaitQueue<Task<bool>> _awaitingRoom;
        private readonly Task<Nothing> _completion = Promise<Nothing>(default(CancellationToken));
        private readonly int _capacity;
        private readonly BoundedChannelFullMode _mode;
        private readonly Action<T> _onDropped;
        private bool _isClosed;
        private Exception _error;

        public QueueChannel(int capacity, BoundedChannelFullMode mode, Action<T> onDropped)
        {
            _readers = new WaitQueue<Task<T>>(_items);
            _writers = new WaitQueue<KeyValuePair<Task<bool>, T>>(_items);
            _awaitingItems = new WaitQueue<Task<bool>>(_items);
            _awaitingRoom = new WaitQueue<Task<bool>>(_items);
            _capacity = capacity;
            _mode = mode;
            _onDropped = onDropped;
            Reader = new Outlet { Owner = this };
            Writer = new Inlet { Owner = this };
        }

        private Exception Closed =>
            _error as OperationCanceledException ?? (Exception)new ChannelClosedException(_error);

        private static Task<TResult> Promise<TResult>(CancellationToken token)
        {
            var promise = new Task<TResult>(TaskCreationOptions.RunContinuationsAsynchronously, null);
            if (token.CanBeCanceled)
            {
                promise.Watch(token, () => promise.TrySetCanceled(token, new OperationCanceledException(token)));
            }
            return promise;
        }

        private void Release(WaitQueue<Task<bool>> waiters, bool answer)
        {
            while (waiters.TryDequeue(out Task<bool> waiter))
            {
                Settle(waiter, answer, answer ? null : _error);
            }
        }

        private static bool Settle<TResult>(Task<TResult> task, TResult result, Exception error) =>
            error != null ? task.TryFail(error) : task.TrySetResult(result);

        private ValueTask<bool> Wait(WaitQueue<Task<bool>> waiters, Func<bool> isReady, CancellationToken token)
        {
            Task<bool> waiter = Promise<bool>(token);
            lock (_items)
            {
                bool answer = isReady();
                if (answer || _isClosed)
                {
                    Settle(waiter, answer, answer ? null : _error);
                }
                else
                {
                    waiters.Add(waiter, waiter);
                }
            }
            return new ValueTask<bool>(waiter);
        }

        // The callers of the rest hold the lock.
        private bool TryTake(out T item)
        {
            // A blocked writer's item joins the queue as the first one leaves it.
            while (_items.Count <= _capacity && _writers.TryDequeue(out KeyValuePair<Task<bool>, T> writer))
            {
                if (writer.Key.TrySetResult(true))
                {
                    _items.AddLast(writer.Value);
                }
            }
            if (_items.Count == 0)
            {
                item = default(T);
                return false;
            }
            item = _items.First.Value;
            _items.RemoveFirst();
            if (_items.Count < _capacity)
            {
                Release(_awaitingRoom, true);
            }
            FinishIfDrained();
            return true;
        }

        private bool TryPut(T item, ref Action afterwards)
        {
            if (_isClosed)
            {
                return false;
            }
            while (_readers.TryDequeue(out Task<T> reader))
            {
                if (reader.TrySetResult(item))
                {
                    return true;
                }
            }
            bool isFull = _items.Count >= _capacity;
            if (isFull && _mode == BoundedChannelFullMode.Wait)
            {
                return false;
            }
            LinkedListNode<T> added = _items.AddLast(item);
            if (isFull)
            {
                LinkedListNode<T> dropped = _mode == BoundedChannelFullMode.DropOldest ? _items.First
                    : _mode == BoundedChannelFullMode.DropNewest ? added.Previous ?? added : added;
                _items.Remove(dropped);
                afterwards = () => _onDropped?.Invoke(dropped.Value);
            }
            Release(_awaitingItems, true);
            return true;
        }

        private void FinishIfDrained()
        {
            if (_isClosed && _items.Count == 0)
            {
                Settle(_completion, default(Nothing), _error);
            }
        }

        private sealed class Outlet : ChannelReader<T>
        {
            public QueueChannel<T> Owner;

            public override Task Completion => Owner._completion;
            public override bool CanCount => true;
            public override bool CanPeek => true;
            public override int Count => Owner._items.Count;

            public override ValueTask<bool> WaitToReadAsync(CancellationToken cancellationToken) =>
                Owner.Wait(Owner._awaitingItems, () => Count != 0 || Owner._writers.Count != 0, cancellationToken);

            public override bool TryRead(out T item)
            {
                lock (Owner._items)
                {
                    return Owner.TryTake(out item);
                }
            }

            public override bool TryPeek(out T item)
            {
                lock (Owner._items)
                {
                    item = Count != 0 ? Owner._items.First.Value : default(T);
                    return Count != 0;
                }
            }

            public override ValueTask<T> ReadAsync(CancellationToken cancellationToken)
            {
                lock (Owner._items)
                {
                    if (!cancellationToken.IsCancellationRequested && Owner.TryTake(out T item))
                    {
                        return new ValueTask<T>(item);
                    }
                    Task<T> reader = Promise<T>(cancellationToken);
                    if (Owner._isClosed)
                    {
                        reader.TryFail(Owner.Closed);
                    }
                    else
                    {
                        Owner._readers.Add(reader, reader);
                        Owner.Release(Owner._awaitingRoom, true);
                    }
                    return new ValueTask<T>(reader);
                }
            }
        }

        private sealed class Inlet : ChannelWriter<T>
        {
            public QueueChannel<T> Owner;

            private bool HasRoom => Owner._items.Count < Owner._capacity || Owner._readers.Count != 0 ||
                Owner._mode != BoundedChannelFullMode.Wait;

            public override ValueTask<bool> WaitToWriteAsync(CancellationToken cancellationToken) =>
                Owner.Wait(Owner._awaitingRoom, () => !Owner._isClosed && HasRoom, cancellationToken);

            public override bool TryWrite(T item)
            {
                Action afterwards = null;
                bool isWritten;
                lock (Owner._items)
                {
                    isWritten = Owner.TryPut(item, ref afterwards);
                }
                afterwards?.Invoke();
                return isWritten;
            }

            public override ValueTask WriteAsync(T item, CancellationToken cancellationToken)
            {
                Action afterwards = null;
                lock (Owner._items)
                {
                    if (cancellationToken.IsCancellationRequested || !Owner.TryPut(item, ref afterwards))
                    {
                        Task<bool> writer = Promise<bool>(cancellationToken);
                        if (Owner._isClosed)
                        {
                            writer.TryFail(Owner.Closed);
                        }
                        else
                        {
                            Owner._writers.Add(KeyValuePair.Create(writer, item), writer);
                            Owner.Release(Owner._awaitingItems, true);
                        }
                        return new ValueTask(writer);
                    }
                }
                afterwards?.Invoke();
                return default(ValueTask);
            }

            public override bool TryComplete(Exception error)
            {
                lock (Owner._items)
                {
                    if (Owner._isClosed)
                    {
                        return false;
                    }
                    Owner._isClosed = true;
                    Owner._error = error;
                    while (Owner._readers.TryDequeue(out Task<T> reader))
                    {
                        reader.TryFail(Owner.Closed);
                    }
                    while (Owner._writers.TryDequeue(out KeyValuePair<Task<bool>, T> writer))
                    {
                        writer.Key.TryFail(Owner.Closed);
                    }
                    Owner.Release(Owner._awaitingItems, false);
                    Owner.Release(Owner._awaitingRoom, false);
                    Owner.FinishIfDrained();
                    return true;
                }
            }
        }
    }
}
