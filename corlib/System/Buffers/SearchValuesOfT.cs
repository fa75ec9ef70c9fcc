using System.Collections.Generic;

namespace System.Buffers
{
    public class SearchValues<T>
    {
        internal readonly HashSet<T> Items;
        internal StringComparison Comparison;

        internal SearchValues(T[] values, IEqualityComparer<T> comparer) => Items = new HashSet<T>(values, comparer);

        public bool Contains(T value) => Items.Contains(value);

        internal int Find(ReadOnlySpan<T> span, bool isAmong, bool isBackward)
        {
            for (int i = isBackward ? span.Length - 1 : 0; (uint)i < (uint)span.Length; i += isBackward ? -1 : 1)
            {
                if (Items.Contains(span[i]) == isAmong)
                {
                    return i;
                }
            }
            return -1;
        }
    }
}
