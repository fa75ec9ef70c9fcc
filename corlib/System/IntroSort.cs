using System.Runtime.CompilerServices;

namespace System
{
    /// <summary>Musser's introsort (1997), which Array.Sort documents: quicksort on Sedgewick's median of three, with
    /// insertion for short runs and heapsort once it has recursed too deeply. A comparer that contradicts itself
    /// cannot take it out of bounds.</summary>
    internal ref struct IntroSort<TKey, TItem, TOrder> where TOrder : struct, Ordering.IOrder<TKey>
    {
        private const int ShortRun = 16;

        private Span<TKey> _keys;
        private Span<TItem> _items;
        private TOrder _order;

        public IntroSort(Span<TKey> keys, Span<TItem> items, TOrder order)
        {
            _keys = keys;
            _items = items;
            _order = order;
        }

        public void Sort(int first, int last, int depth)
        {
            while (last - first >= ShortRun)
            {
                if (depth-- == 0)
                {
                    SortByHeap(first, last - first + 1);
                    return;
                }
                int pivot = Partition(first, last);
                Sort(pivot + 1, last, depth);
                last = pivot - 1;
            }
            if (last - first == 2)
            {
                SortThree(first, first + 1, last);
            }
            else
            {
                SortByInsertion(first, last);
            }
        }

        private int Partition(int first, int last)
        {
            int middle = first + ((last - first) >> 1);
            SortThree(first, middle, last);
            Span<TKey> keys = _keys;
            TKey pivot = keys.At(middle);
            Swap(middle, last - 1);
            int low = first;
            int high = last - 1;
            while (true)
            {
                do
                {
                    low++;
                }
                while (low < last - 1 && _order.IsLess(keys.At(low), pivot));
                do
                {
                    high--;
                }
                while (high > first && _order.IsLess(pivot, keys.At(high)));
                if (low >= high)
                {
                    break;
                }
                Swap(low, high);
            }
            Swap(low, last - 1);
            return low;
        }

        private void SortByInsertion(int first, int last)
        {
            Span<TKey> keys = _keys;
            for (int next = first + 1; next <= last; next++)
            {
                TKey key = keys.At(next);
                for (int i = next; i > first && _order.IsLess(key, keys.At(i - 1)); i--)
                {
                    Swap(i, i - 1);
                }
            }
        }

        private void SortByHeap(int first, int count)
        {
            for (int parent = count / 2 - 1; parent >= 0; parent--)
            {
                Sink(first, parent, count);
            }
            while (--count > 0)
            {
                Swap(first, first + count);
                Sink(first, 0, count);
            }
        }

        private void Sink(int first, int parent, int count)
        {
            while (parent < count / 2)
            {
                int child = 2 * parent + 1;
                if (child + 1 < count && IsLess(first + child, first + child + 1))
                {
                    child++;
                }
                if (!IsLess(first + parent, first + child))
                {
                    return;
                }
                Swap(first + parent, first + child);
                parent = child;
            }
        }

        private void SortThree(int a, int b, int c)
        {
            SortTwo(a, b);
            SortTwo(a, c);
            SortTwo(b, c);
        }

        private void SortTwo(int a, int b)
        {
            if (IsLess(b, a))
            {
                Swap(a, b);
            }
        }

        private bool IsLess(int a, int b) => _order.IsLess(_keys.At(a), _keys.At(b));

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private void Swap(int a, int b)
        {
            Ordering.Swap(ref _keys.At(a), ref _keys.At(b));
            if (typeof(TItem) != typeof(Ordering.NoItem))
            {
                Ordering.Swap(ref _items.At(a), ref _items.At(b));
            }
        }
    }
}
