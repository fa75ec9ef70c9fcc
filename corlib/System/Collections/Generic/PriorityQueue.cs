namespace System.Collections.Generic
{
    /// <summary>The quaternary heap that the documentation describes.</summary>
    public class PriorityQueue<TElement, TPriority>
    {
        private const int Arity = 4;
        private readonly List<ValueTuple<TElement, TPriority>> _heap;
        private readonly IComparer<TPriority> _comparer;

        public PriorityQueue() : this(0) { }
        public PriorityQueue(int initialCapacity) : this(initialCapacity, null) { }
        public PriorityQueue(IComparer<TPriority> comparer) : this(0, comparer) { }
        public PriorityQueue(IEnumerable<ValueTuple<TElement, TPriority>> items) : this(items, null) { }

        public PriorityQueue(IEnumerable<ValueTuple<TElement, TPriority>> items, IComparer<TPriority> comparer)
            : this(comparer) => EnqueueRange(items);

        public PriorityQueue(int initialCapacity, IComparer<TPriority> comparer)
        {
            _heap = new List<ValueTuple<TElement, TPriority>>(initialCapacity);
            _comparer = comparer;
        }

        public int Count => _heap.Count;
        public int Capacity => _heap.Capacity;
        public IComparer<TPriority> Comparer => _comparer ?? Comparer<TPriority>.Default;

        public void Clear() => _heap.Clear();
        public int EnsureCapacity(int capacity) => _heap.EnsureCapacity(capacity);
        public TElement Peek() =>
            Count != 0 ? _heap[0].Item1 : throw new InvalidOperationException("The queue has no items.");

        public TElement EnqueueDequeue(TElement element, TPriority priority) =>
            Count != 0 && IsBefore(_heap[0].Item2, priority) ? DequeueEnqueue(element, priority) : element;

        public void Enqueue(TElement element, TPriority priority)
        {
            _heap.SetCount(Count + 1);
            Raise(Count - 1, element, priority);
        }

        public void EnqueueRange(IEnumerable<ValueTuple<TElement, TPriority>> items)
        {
            if (Count != 0)
            {
                foreach (ValueTuple<TElement, TPriority> item in Throw.NotNull(items, nameof(items)))
                {
                    Enqueue(item.Item1, item.Item2);
                }
                return;
            }
            _heap.AddRange(Throw.NotNull(items, nameof(items)));
            for (int i = Count < 2 ? -1 : (Count - 2) / Arity; i >= 0; i--)
            {
                Sink(i, _heap[i].Item1, _heap[i].Item2);
            }
        }

        public bool Remove(TElement element, out TElement removedElement, out TPriority priority,
            IEqualityComparer<TElement> equalityComparer = null)
        {
            int index = _heap.FindIndex(item => Defaults.AreEqual(element, item.Item1, equalityComparer));
            removedElement = index < 0 ? default(TElement) : _heap[index].Item1;
            priority = index < 0 ? default(TPriority) : _heap[index].Item2;
            if (index < 0)
            {
                return false;
            }
            ValueTuple<TElement, TPriority> last = _heap[Count - 1];
            _heap.RemoveAt(Count - 1);
            if (index < Count && IsBefore(last.Item2, priority))
            {
                Raise(index, last.Item1, last.Item2);
            }
            else if (index < Count)
            {
                Sink(index, last.Item1, last.Item2);
            }
            return true;
        }

        public TElement Dequeue()
        {
            TElement first = Peek();
            ValueTuple<TElement, TPriority> last = _heap[Count - 1];
            _heap.RemoveAt(Count - 1);
            return Count == 0 ? first : DequeueEnqueue(last.Item1, last.Item2);
        }

        public TElement DequeueEnqueue(TElement element, TPriority priority)
        {
            TElement first = Peek();
            Sink(0, element, priority);
            return first;
        }

        public bool TryPeek(out TElement element, out TPriority priority)
        {
            bool hasItem = Count != 0;
            priority = hasItem ? _heap[0].Item2 : default(TPriority);
            element = hasItem ? Peek() : default(TElement);
            return hasItem;
        }

        public bool TryDequeue(out TElement element, out TPriority priority)
        {
            bool hasItem = Count != 0;
            priority = hasItem ? _heap[0].Item2 : default(TPriority);
            element = hasItem ? Dequeue() : default(TElement);
            return hasItem;
        }

        public void EnqueueRange(IEnumerable<TElement> elements, TPriority priority)
        {
            foreach (TElement element in Throw.NotNull(elements, nameof(elements)))
            {
                Enqueue(element, priority);
            }
        }

        public void TrimExcess() => _heap.TrimExcess();
        public UnorderedItemsCollection UnorderedItems => new UnorderedItemsCollection(_heap);

        public sealed class UnorderedItemsCollection : IReadOnlyCollection<ValueTuple<TElement, TPriority>>
        {
            private readonly List<ValueTuple<TElement, TPriority>> _heap;

            internal UnorderedItemsCollection(List<ValueTuple<TElement, TPriority>> heap) => _heap = heap;

            public int Count => _heap.Count;

            public Enumerator GetEnumerator() => new Enumerator { Items = _heap.GetEnumerator() };

            IEnumerator<ValueTuple<TElement, TPriority>> IEnumerable<ValueTuple<TElement, TPriority>>.GetEnumerator() =>
                _heap.GetEnumerator();

            IEnumerator IEnumerable.GetEnumerator() => _heap.GetEnumerator();

            public struct Enumerator : IDisposable
            {
                internal List<ValueTuple<TElement, TPriority>>.Enumerator Items;

                public ValueTuple<TElement, TPriority> Current => Items.Current;

                public bool MoveNext() => Items.MoveNext();
                public void Dispose() { }
            }
        }

        private bool IsBefore(TPriority x, TPriority y) => Defaults.Compare(x, y, _comparer) < 0;

        private void Raise(int index, TElement element, TPriority priority)
        {
            for (; index > 0 && IsBefore(priority, _heap[(index - 1) / Arity].Item2); index = (index - 1) / Arity)
            {
                _heap[index] = _heap[(index - 1) / Arity];
            }
            _heap[index] = ValueTuple.Create(element, priority);
        }

        private void Sink(int index, TElement element, TPriority priority)
        {
            for (int child; (child = index * Arity + 1) < Count; index = child)
            {
                for (int other = child + 1, end = Math.Min(child + Arity, Count); other < end; other++)
                {
                    child = IsBefore(_heap[other].Item2, _heap[child].Item2) ? other : child;
                }
                if (!IsBefore(_heap[child].Item2, priority))
                {
                    break;
                }
                _heap[index] = _heap[child];
            }
            _heap[index] = ValueTuple.Create(element, priority);
        }
    }
}
