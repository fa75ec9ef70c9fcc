using System.Collections.Generic;

namespace System.Linq
{
    /// <summary>One key of an ordering.</summary>
    internal abstract class SortKey<T>
    {
        /// <summary>Works out each item's key, and returns how to compare two positions.</summary>
        public abstract Comparison<int> Prepare(T[] items);

        /// <summary>Returns a copy of this key that remembers the best item's.</summary>
        public abstract SortKey<T> StartContest(T best);

        /// <summary>Compares item with the best, and remembers item's key as the challenger's.</summary>
        public abstract int Challenge(T item);

        /// <summary>Makes item the best. isChallenger says that its key has been worked out already.</summary>
        public abstract void Crown(T item, bool isChallenger);

        public sealed class Of<TKey> : SortKey<T>
        {
            private readonly Func<T, TKey> _keyOf;
            private readonly IComparer<TKey> _comparer;
            private readonly bool _isDescending;
            private TKey _best;
            private TKey _challenger;

            public Of(Func<T, TKey> keySelector, IComparer<TKey> comparer, bool isDescending)
            {
                _keyOf = Throw.NotNull(keySelector, nameof(keySelector));
                _comparer = comparer;
                _isDescending = isDescending;
            }

            public override Comparison<int> Prepare(T[] items)
            {
                var keys = new TKey[items.Length];
                for (int i = 0; i < keys.Length; i++)
                {
                    keys[i] = _keyOf(items[i]);
                }
                return (x, y) => Compare(keys[x], keys[y]);
            }

            public override SortKey<T> StartContest(T best) =>
                new Of<TKey>(_keyOf, _comparer, _isDescending) { _best = _keyOf(best) };

            public override int Challenge(T item) => Compare(_challenger = _keyOf(item), _best);
            public override void Crown(T item, bool isChallenger) => _best = isChallenger ? _challenger : _keyOf(item);

            private int Compare(TKey x, TKey y) =>
                _isDescending ? Defaults.Compare(y, x, _comparer) : Defaults.Compare(x, y, _comparer);
        }
    }
}
