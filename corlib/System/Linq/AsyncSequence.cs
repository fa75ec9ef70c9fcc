using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

namespace System.Linq
{
    /// <summary>An async stream made of functions, since C# 7.2 has no async iterators.</summary>
    internal sealed class AsyncSequence<T> : IAsyncEnumerable<T>
    {
        private readonly Action<Run> _start;

        /// <summary>start sets up each enumeration.</summary>
        public AsyncSequence(Action<Run> start) => _start = start;

        public IAsyncEnumerator<T> GetAsyncEnumerator(CancellationToken cancellationToken)
        {
            var run = new Run { Token = cancellationToken };
            _start(run);
            return run;
        }

        public sealed class Run : IAsyncEnumerator<T>
        {
            public CancellationToken Token;
            public Func<Task<bool>> Next;
            public Func<ValueTask> Close;

            public T Current { get; private set; }

            public ValueTask<bool> MoveNextAsync() => new ValueTask<bool>(Next());
            public ValueTask DisposeAsync() => Interlocked.Exchange(ref Close, null)?.Invoke() ?? default(ValueTask);

            public bool Yield(T item)
            {
                Current = item;
                return true;
            }
        }
    }
}
