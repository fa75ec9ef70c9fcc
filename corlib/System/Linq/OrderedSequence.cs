using System.Collections;
using System.Collections.Generic;

namespace System.Linq
{
    /// <summary>A stable sort. Each key is worked out once, and then positions are merged.</summary>
    internal sealed class OrderedSequence<T> : IOrderedEnumerable<T>, IShortcuts<T>
    {
        private readonly SortKey<T>[] _keys;

        public OrderedSequence(IEnumerable<T> source, SortKey<T>[] keys)
        {
            Source = Throw.NotNull(source, nameof(source));
            _keys = keys ?? Array.Empty<SortKey<T>>();
        }

        public IEnumerable<T> Source { get; }
        public int KnownCount => Shortcuts.KnownCount(Source);

        public IOrderedEnumerable<T> CreateOrderedEnumerable<TKey>(Func<T, TKey> keySelector, IComparer<TKey> comparer,
            bool descending)
        {
            SortKey<T>[] keys = _keys;
            Array.Resize(ref keys, keys.Length + 1);
            keys[_keys.Length] = new SortKey<T>.Of<TKey>(keySelector, comparer, descending);
            return new OrderedSequence<T>(Source, keys);
        }

        public int CountAll() => Shortcuts.CountAll(Source);
        public bool TryGetLast(out T item) => TryGetExtreme(Source, true, out item);

        public bool TryGetAt(int index, out T item)
        {
            if (index == 0)
            {
                return TryGetExtreme(Source, false, out item);
            }
            T[] items = Source.ToArray();
            return index < items.Length ? Shortcuts.Some(items[Positions(items)[index]], out item)
                : Shortcuts.None(out item);
        }

        /// <summary>Finds in one pass which of candidates would come first, or last.</summary>
        public bool TryGetExtreme(IEnumerable<T> candidates, bool wantsLast, out T best)
        {
            SortKey<T>[] contest = null;
            best = default(T);
            foreach (T item in candidates)
            {
                if (contest == null)
                {
                    contest = StartContest(best = item);
                    continue;
                }
                int order = 0;
                int asked = 0;
                while (order == 0 && asked < contest.Length)
                {
                    order = contest[asked++].Challenge(item);
                }
                if (wantsLast ? order >= 0 : order < 0)
                {
                    best = item;
                    for (int i = 0; i < contest.Length; i++)
                    {
                        contest[i].Crown(item, i < asked);
                    }
                }
            }
            return contest != null;
        }

        public IEnumerator<T> GetEnumerator()
        {
            T[] items = Source.ToArray();
            foreach (int position in Positions(items))
            {
                yield return items[position];
            }
        }

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        private static Comparison<int> Then(Comparison<int> first, Comparison<int> second) => (x, y) =>
        {
            int order = first(x, y);
            return order != 0 ? order : second(x, y);
        };

        private SortKey<T>[] StartContest(T first) => Array.ConvertAll(_keys, key => key.StartContest(first));

        private int[] Positions(T[] items)
        {
            Comparison<int> compare = null;
            foreach (SortKey<T> key in _keys)
            {
                compare = compare == null ? key.Prepare(items) : Then(compare, key.Prepare(items));
            }
            try
            {
                return Sort(items.Length, compare);
            }
            catch (Exception failure)
            {
                throw Ordering.Failed(failure);
            }
        }

        private static int[] Sort(int count, Comparison<int> compare)
        {
            var from = new int[count];
            var to = new int[count];
            for (int i = 0; i < count; i++)
            {
                from[i] = i;
            }
            for (long width = 1; width < count; width *= 2)
            {
                for (int next = 0; next < count;)
                {
                    int left = next;
                    int middle = (int)Math.Min(next + width, count);
                    int end = (int)Math.Min(middle + width, count);
                    for (int right = middle; next < end; next++)
                    {
                        to[next] = left < middle && (right == end || compare(from[left], from[right]) <= 0)
                            ? from[left++] : from[right++];
                    }
                }
                Ordering.Swap(ref from, ref to);
            }
            return from;
        }
    }
}
