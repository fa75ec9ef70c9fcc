using System.Collections.ObjectModel;
using System.Runtime.CompilerServices;

namespace System.Collections.Generic
{
    [Serializable]
    public class List<T> : IList<T>, IList, IReadOnlyList<T>
    {
        private T[] _items;
        private int _size;
        private int _version;

        public List() => _items = Array.Empty<T>();

        public List(int capacity) => _items = capacity == 0 ? Array.Empty<T>() : capacity > 0 ? new T[capacity]
            : throw Throw.NegativeCapacity();

        public List(IEnumerable<T> collection) : this((collection as ICollection<T>)?.Count ?? 0) =>
            AddRange(collection);

        public int Count => _size;

        public int Capacity
        {
            get => _items.Length;

            set
            {
                if (value < _size)
                {
                    throw new ArgumentOutOfRangeException(nameof(value), "The capacity cannot go below the count.");
                }
                if (value != _items.Length)
                {
                    var items = new T[value];
                    Buffer.Move(_items, 0, items, 0, _size);
                    _items = items;
                }
            }
        }

        bool ICollection<T>.IsReadOnly => false;
        bool IList.IsReadOnly => false;
        bool IList.IsFixedSize => false;
        bool ICollection.IsSynchronized => false;
        object ICollection.SyncRoot => this;
        internal Span<T> Content => new Span<T>(_items, 0, _size);

        public T this[int index]
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get
            {
                if ((uint)index >= (uint)_size)
                {
                    Throw.BadIndex();
                }
                return _items[index];
            }

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            set
            {
                if ((uint)index >= (uint)_size)
                {
                    Throw.BadIndex();
                }
                Buffer.Element(_items, index) = value;
                _version++;
            }
        }

        object IList.this[int index]
        {
            get => this[index];
            set => this[index] = Throw.UnlessElement<T>(value);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Add(T item)
        {
            int size = _size;
            if (size == _items.Length)
            {
                Grow(size + 1);
            }
            Buffer.Element(_items, size) = item;
            _size = size + 1;
            _version++;
        }

        public void AddRange(IEnumerable<T> collection) => InsertRange(_size, collection);
        public ReadOnlyCollection<T> AsReadOnly() => new ReadOnlyCollection<T>(this);
        public int BinarySearch(T item) => BinarySearch(0, _size, item, null);
        public int BinarySearch(T item, IComparer<T> comparer) => BinarySearch(0, _size, item, comparer);

        public int BinarySearch(int index, int count, T item, IComparer<T> comparer) =>
            Ordering.Shift(Ordering.Search(Part(index, count), item, comparer), index);

        public void Clear() => SetCount(0);
        public bool Contains(T item) => IndexOf(item) >= 0;

        public List<TOutput> ConvertAll<TOutput>(Converter<T, TOutput> converter)
        {
            Throw.IfNull(converter, nameof(converter));
            var list = new List<TOutput>(_size);
            for (int i = 0; i < _size; i++)
            {
                list.Add(converter(_items[i]));
            }
            return list;
        }

        public void CopyTo(T[] array) => CopyTo(array, 0);
        public void CopyTo(T[] array, int arrayIndex) => Array.Copy(_items, 0, array, arrayIndex, _size);

        public void CopyTo(int index, T[] array, int arrayIndex, int count)
        {
            Throw.IfBadSlice(_size, index, count);
            Array.Copy(_items, index, array, arrayIndex, count);
        }

        public int EnsureCapacity(int capacity)
        {
            Throw.IfNegative(capacity, nameof(capacity));
            if (capacity > _items.Length)
            {
                Grow(capacity);
            }
            return _items.Length;
        }

        public bool Exists(Predicate<T> match) => FindIndex(match) >= 0;
        public T Find(Predicate<T> match) => AtOrDefault(FindIndex(match));
        public T FindLast(Predicate<T> match) => AtOrDefault(FindLastIndex(match));

        public List<T> FindAll(Predicate<T> match)
        {
            Throw.IfNull(match, nameof(match));
            var list = new List<T>();
            for (int i = 0; i < _size; i++)
            {
                if (match(_items[i]))
                {
                    list.Add(_items[i]);
                }
            }
            return list;
        }

        public int FindIndex(Predicate<T> match) => FindIndex(0, _size, match);
        public int FindIndex(int startIndex, Predicate<T> match) => FindIndex(startIndex, _size - startIndex, match);

        public int FindIndex(int startIndex, int count, Predicate<T> match)
        {
            Throw.IfOutside(_size, startIndex, count);
            return Array.FindIndex(_items, startIndex, count, match);
        }

        public int FindLastIndex(Predicate<T> match) => FindLastIndex(_size - 1, _size, match);

        public int FindLastIndex(int startIndex, Predicate<T> match) =>
            FindLastIndex(startIndex, startIndex + 1, match);

        public int FindLastIndex(int startIndex, int count, Predicate<T> match)
        {
            Throw.IfNull(match, nameof(match));
            Throw.IfOutsideBackwards(_size, startIndex, count);
            for (int i = startIndex; count-- > 0; i--)
            {
                if (match(_items[i]))
                {
                    return i;
                }
            }
            return -1;
        }

        public void ForEach(Action<T> action)
        {
            Throw.IfNull(action, nameof(action));
            foreach (T item in this)
            {
                action(item);
            }
        }

        public Enumerator GetEnumerator() => new Enumerator(this);

        public List<T> GetRange(int index, int count) =>
            new List<T> { _items = Part(index, count).ToArray(), _size = count };

        public List<T> Slice(int start, int length) => GetRange(start, length);
        public int IndexOf(T item) => Array.IndexOf(_items, item, 0, _size);
        public int IndexOf(T item, int index) => IndexOf(item, index, _size - index);

        public int IndexOf(T item, int index, int count)
        {
            Throw.IfOutside(_size, index, count);
            return Array.IndexOf(_items, item, index, count);
        }

        public int LastIndexOf(T item) => LastIndexOf(item, _size - 1, _size);

        public int LastIndexOf(T item, int index) =>
            index < _size ? LastIndexOf(item, index, index + 1) : throw new ArgumentOutOfRangeException(nameof(index));

        public int LastIndexOf(T item, int index, int count) =>
            _size == 0 ? -1 : FindLastIndex(index, count, other => Defaults.AreEqual(other, item));

        public void Insert(int index, T item)
        {
            OpenGap(index, 1);
            _items[index] = item;
        }

        public void InsertRange(int index, IEnumerable<T> collection)
        {
            var counted = Throw.NotNull(collection, nameof(collection)) as ICollection<T>;
            if (counted != null)
            {
                counted = counted == this ? ToArray() : counted;
                OpenGap(index, counted.Count);
                counted.CopyTo(_items, index);
            }
            else if (index == _size)
            {
                foreach (T item in collection)
                {
                    Add(item);
                }
            }
            else
            {
                InsertRange(index, new List<T>(collection));
            }
        }

        public bool Remove(T item)
        {
            int index = IndexOf(item);
            if (index >= 0)
            {
                RemoveAt(index);
            }
            return index >= 0;
        }

        public int RemoveAll(Predicate<T> match)
        {
            Throw.IfNull(match, nameof(match));
            int kept = 0;
            for (int i = 0; i < _size; i++)
            {
                if (!match(_items[i]))
                {
                    _items[kept++] = _items[i];
                }
            }
            int removed = _size - kept;
            if (removed != 0)
            {
                SetCount(kept);
            }
            return removed;
        }

        public void RemoveAt(int index)
        {
            if ((uint)index >= (uint)_size)
            {
                Throw.BadIndex();
            }
            if (index < --_size)
            {
                Buffer.Move(_items, index + 1, _items, index, _size - index);
            }
            _items[_size] = default(T);
            _version++;
        }

        public void RemoveRange(int index, int count)
        {
            Throw.IfBadSlice(_size, index, count);
            Buffer.Move(_items, index + count, _items, index, _size - index - count);
            SetCount(_size - count);
        }

        public void Reverse() => Reverse(0, _size);

        public void Reverse(int index, int count)
        {
            Part(index, count).Reverse();
            _version++;
        }

        public void Sort() => Sort(0, _size, null);
        public void Sort(IComparer<T> comparer) => Sort(0, _size, comparer);

        public void Sort(int index, int count, IComparer<T> comparer)
        {
            Ordering.Sort(Part(index, count), comparer);
            _version++;
        }

        public void Sort(Comparison<T> comparison)
        {
            Ordering.Sort(Content, Throw.NotNull(comparison, nameof(comparison)));
            _version++;
        }

        public T[] ToArray() => Content.ToArray();

        public void TrimExcess()
        {
            if (_size < (int)(_items.Length * 0.9))
            {
                Capacity = _size;
            }
        }

        public bool TrueForAll(Predicate<T> match)
        {
            Throw.IfNull(match, nameof(match));
            return !Exists(item => !match(item));
        }

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
        void ICollection.CopyTo(Array array, int index) => Array.Copy(_items, 0, array, index, _size);
        bool IList.Contains(object value) => ((IList)this).IndexOf(value) >= 0;
        int IList.IndexOf(object value) => Defaults.IsElement<T>(value) ? IndexOf((T)value) : -1;
        void IList.Insert(int index, object value) => Insert(index, Throw.UnlessElement<T>(value));

        int IList.Add(object value)
        {
            Add(Throw.UnlessElement<T>(value));
            return _size - 1;
        }

        void IList.Remove(object value)
        {
            if (Defaults.IsElement<T>(value))
            {
                Remove((T)value);
            }
        }

        internal void SetCount(int count)
        {
            if (count > _items.Length)
            {
                Grow(count);
            }
            else if (count < _size && RuntimeHelpers.IsReferenceOrContainsReferences<T>())
            {
                Content.Slice(count).Clear();
            }
            _size = count;
            _version++;
        }

        internal void OpenGap(int index, int count)
        {
            if ((uint)index > (uint)_size)
            {
                throw new ArgumentOutOfRangeException(nameof(index), "The position is outside the list.");
            }
            int after = _size - index;
            SetCount(checked(_size + count));
            Buffer.Move(_items, index, _items, index + count, after);
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private void Grow(int needed) => Capacity = Array.GrownLength(_items.Length, needed);

        private T AtOrDefault(int index) => index < 0 ? default(T) : _items[index];

        private Span<T> Part(int index, int count)
        {
            Throw.IfBadSlice(_size, index, count);
            return new Span<T>(_items, index, count);
        }

        public struct Enumerator : IEnumerator<T>
        {
            private readonly List<T> _list;
            private readonly int _version;
            private int _index;
            private T _current;

            internal Enumerator(List<T> list)
            {
                _list = list;
                _version = list._version;
                _index = 0;
                _current = default(T);
            }

            public T Current => _current;
            object IEnumerator.Current => _index > 0 ? _current : throw Throw.NoCurrent();

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            public bool MoveNext()
            {
                List<T> list = _list;
                if (_version != list._version)
                {
                    Throw.Modified();
                }
                if ((uint)_index < (uint)list._size)
                {
                    _current = list._items[_index++];
                    return true;
                }
                _current = default(T);
                _index = -1;
                return false;
            }

            public void Dispose() { }
            void IEnumerator.Reset() => this = new Enumerator(_list);
        }
    }
}
