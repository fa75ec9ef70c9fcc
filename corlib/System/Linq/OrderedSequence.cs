using System.Collections;
using System.Collections.Generic;

namespace System.Linq
{
    /// <summary>A stable sort. Each key is worked out once, and then positions are merged.</summary>
    internal sealed class OrderedSequence<T> : IOrderedEnumerable<T>
    {
        private readonly IEnumerable<T> _source;

        /// <summary>Given the items, returns how to compare two positions; null before the first key.</summary>
        private readonly Func<T[], Comparison<int>> _prepare;

        public OrderedSequence(IEnumerable<T> source, Func<T[], Comparison<int>> prepare)
        {
            _source = Throw.NotNull(source, nameof(source));
            _prepare = prepare;
        }

        public IOrderedEnumerable<T> CreateOrderedEnumerable<TKey>(Func<T, TKey> keySelector, IComparer<TKey> comparer,
            bool descending)
        {
            Throw.IfNull(keySelector, nameof(keySelector));
            return new OrderedSequence<T>(_source, items =>
            {
                Comparison<int> earlier = _prepare?.Invoke(items);
                var keys = new TKey[items.Length];
                for (int i = 0; i < keys.Length; i++)
                {
                    keys[i] = keySelector(items[i]);
                }
                return (x, y) =>
                {
                    int order = earlier == null ? 0 : earlier(x, y);
                    return order != 0 ? order
                        : Defaults.Compare(keys[descending ? y : x], keys[descending ? x : y], comparer);
                };
            });
        }

        public IEnumerator<T> GetEnumerator()
        {
            T[] items = _source.ToArray();
            foreach (int position in Positions(items))
            {
                yield return items[position];
            }
        }

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        private int[] Positions(T[] items)
        {
            Comparison<int> compare = _prepare(items);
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
