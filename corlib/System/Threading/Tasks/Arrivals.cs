using System.Collections.Generic;

namespace System.Threading.Tasks
{
    /// <summary>Yields tasks in the order in which they complete.</summary>
    internal sealed class Arrivals<T> : IAsyncEnumerable<T>, IAsyncEnumerator<T> where T : Task
    {
        private readonly Task<T>[] _places;
        private int _filled;
        private int _next;
        private CancellationToken _token;

        public Arrivals(T[] tasks)
        {
            _places = Array.ConvertAll(tasks, task => new Task<T>());
            Array.ForEach(tasks,
                task => task.WhenDone(() => _places[Interlocked.Increment(ref _filled) - 1].TrySetResult(task)));
        }

        public T Current { get; private set; }

        public IAsyncEnumerator<T> GetAsyncEnumerator(CancellationToken cancellationToken)
        {
            _token = cancellationToken;
            return this;
        }

        public ValueTask DisposeAsync() => default(ValueTask);
        public ValueTask<bool> MoveNextAsync() => new ValueTask<bool>(Advance());

        private async Task<bool> Advance()
        {
            Current = null;
            if (_next < _places.Length)
            {
                Current = await _places[_next].WaitAsync(_token).ConfigureAwait(false);

                // A long enumeration must not keep the results that it has handed out.
                _places[_next++] = null;
            }
            return Current != null;
        }
    }
}
