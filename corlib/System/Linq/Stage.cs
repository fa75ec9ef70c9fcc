using System.Collections;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading;

namespace System.Linq
{
    /// <summary>An enumerable that is its own first enumerator, and reads an array without one.</summary>
    internal abstract class Stage<TSource, TResult> : IEnumerable<TResult>, IEnumerator<TResult>
    {
        private readonly IEnumerable<TSource> _source;
        private TSource[] _array;
        private IEnumerator<TSource> _rest;
        private int _index;
        private int _isTaken;
        private bool _hasStarted;

        protected Stage(IEnumerable<TSource> source) => _source = Throw.NotNull(source, nameof(source));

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
            copy._array = null;
            copy._rest = null;
            copy._index = 0;
            copy._hasStarted = false;
            copy.Current = default(TResult);
            return copy;
        }

        public void Dispose()
        {
            IEnumerator<TSource> rest = _rest;
            _array = null;
            _rest = null;
            _hasStarted = true;
            Current = default(TResult);
            rest?.Dispose();
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        protected bool TryTake(out TSource item)
        {
            if (!_hasStarted)
            {
                Start();
            }
            if (_array != null && _index < _array.Length)
            {
                item = _array[_index++];
                return true;
            }
            if (_rest != null && _rest.MoveNext())
            {
                item = _rest.Current;
                return true;
            }
            Dispose();
            item = default(TSource);
            return false;
        }

        private void Start()
        {
            _hasStarted = true;
            _array = _source as TSource[];
            _rest = _array == null ? _source.GetEnumerator() : null;
        }
    }
}
