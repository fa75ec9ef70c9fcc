using System.Collections;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading;

namespace System.Linq
{
    /// <summary>An enumerable that is its own first enumerator.</summary>
    internal abstract class Stage<TSource, TResult> : IEnumerable<TResult>, IEnumerator<TResult>
    {
        protected readonly IEnumerable<TSource> Source;
        private Walker<TSource> _items;
        private int _isTaken;
        private bool _hasStarted;

        protected Stage(IEnumerable<TSource> source) => Source = Throw.NotNull(source, nameof(source));

        public TResult Current { get; protected set; }
        object IEnumerator.Current => Current;

        public abstract bool MoveNext();
        public void Reset() => throw new NotSupportedException();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public IEnumerator<TResult> GetEnumerator()
        {
            if (Interlocked.Exchange(ref _isTaken, 1) == 0)
            {
                return this;
            }
            var copy = (Stage<TSource, TResult>)MemberwiseClone();
            copy._items = default(Walker<TSource>);
            copy._hasStarted = false;
            copy.Current = default(TResult);
            return copy;
        }

        public void Dispose()
        {
            _hasStarted = true;
            Current = default(TResult);
            _items.Dispose();
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        protected bool TryTake(out TSource item)
        {
            if (!_hasStarted)
            {
                Start();
            }
            bool hasMore = _items.MoveNext();
            item = _items.Current;
            if (!hasMore)
            {
                Dispose();
            }
            return hasMore;
        }

        private void Start()
        {
            _hasStarted = true;
            _items = new Walker<TSource>(Source);
        }
    }
}
