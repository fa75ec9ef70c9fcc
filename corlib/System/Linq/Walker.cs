using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace System.Linq
{
    /// <summary>Enumerates anything, and an array or a list with no interface call. The default value is
    /// empty.</summary>
    internal struct Walker<T> : IDisposable
    {
        private T[] _array;
        private List<T>.Enumerator _list;
        private IEnumerator<T> _rest;
        private int _index;
        private bool _readsList;

        public Walker(IEnumerable<T> source) : this()
        {
            Type type = source.GetType();
            _readsList = type == typeof(List<T>);
            if (_readsList)
            {
                _list = Unsafe.As<List<T>>(source).GetEnumerator();
            }
            else if (type == typeof(T[]))
            {
                _array = Unsafe.As<T[]>(source);
            }
            else
            {
                _rest = source.GetEnumerator();
            }
        }

        public T Current { get; private set; }

        public Walker<T> GetEnumerator() => this;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public bool MoveNext()
        {
            if (_rest != null)
            {
                if (!_rest.MoveNext())
                {
                    return false;
                }
                Current = _rest.Current;
                return true;
            }
            if (_array != null && _index < _array.Length)
            {
                Current = _array[_index++];
                return true;
            }
            bool hasMore = _readsList && _list.MoveNext();
            Current = _list.Current;
            return hasMore;
        }

        public void Dispose()
        {
            IEnumerator<T> rest = _rest;
            this = default(Walker<T>);
            rest?.Dispose();
        }
    }
}
