using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace System.Linq
{
    /// <summary>The operators that run at once and give one result.</summary>
    public static partial class Enumerable
    {
        public static List<T> ToList<T>(this IEnumerable<T> source) =>
            new List<T>(Throw.NotNull(source, nameof(source)));

        public static T[] ToArray<T>(this IEnumerable<T> source)
        {
            var counted = source as ICollection<T>;
            if (counted == null)
            {
                return source.ToList().ToArray();
            }
            var items = new T[counted.Count];
            counted.CopyTo(items, 0);
            return items;
        }

        public static bool TryGetNonEnumeratedCount<T>(this IEnumerable<T> source, out int count)
        {
            int known = Shortcuts.KnownCount(Throw.NotNull(source, nameof(source)));
            count = Math.Max(known, 0);
            return known >= 0;
        }

        public static int Count<T>(this IEnumerable<T> source) =>
            Shortcuts.CountAll(Throw.NotNull(source, nameof(source)));

        public static long LongCount<T>(this IEnumerable<T> source)
        {
            long count = 0;
            using (IEnumerator<T> items = Throw.NotNull(source, nameof(source)).GetEnumerator())
            {
                while (items.MoveNext())
                {
                    count++;
                }
            }
            return count;
        }

        public static bool Any<T>(this IEnumerable<T> source)
        {
            if (source.TryGetNonEnumeratedCount(out int count))
            {
                return count != 0;
            }
            if (source is IShortcuts<T> quick)
            {
                return quick.TryGetAt(0, out T _);
            }
            using (IEnumerator<T> items = source.GetEnumerator())
            {
                return items.MoveNext();
            }
        }

        public static int Count<T>(this IEnumerable<T> source, Func<T, bool> predicate)
        {
            Throw.IfNull(predicate, nameof(predicate));
            int count = 0;
            foreach (T item in Walk(source))
            {
                count = checked(count + (predicate(item) ? 1 : 0));
            }
            return count;
        }

        public static long LongCount<T>(this IEnumerable<T> source, Func<T, bool> predicate) =>
            source.Where(predicate).LongCount();

        public static bool Any<T>(this IEnumerable<T> source, Func<T, bool> predicate)
        {
            Throw.IfNull(predicate, nameof(predicate));
            foreach (T item in Walk(source))
            {
                if (predicate(item))
                {
                    return true;
                }
            }
            return false;
        }

        public static bool All<T>(this IEnumerable<T> source, Func<T, bool> predicate)
        {
            Throw.IfNull(predicate, nameof(predicate));
            foreach (T item in Walk(source))
            {
                if (!predicate(item))
                {
                    return false;
                }
            }
            return true;
        }

        public static bool Contains<T>(this IEnumerable<T> source, T value) =>
            (source as ICollection<T>)?.Contains(value) ??
            ((source as Reversal<T>)?.Source ?? (source as OrderedSequence<T>)?.Source)?.Contains(value) ??
            (source as Chain<T>)?.Contains(value) ?? source.Contains(value, null);

        public static bool Contains<T>(this IEnumerable<T> source, T value, IEqualityComparer<T> comparer) =>
            source.Any(item => Defaults.AreEqual(item, value, comparer));

        public static bool SequenceEqual<T>(this IEnumerable<T> first, IEnumerable<T> second) =>
            first.SequenceEqual(second, null);

        public static bool SequenceEqual<T>(this IEnumerable<T> first, IEnumerable<T> second,
            IEqualityComparer<T> comparer)
        {
            using (IEnumerator<T> left = Throw.NotNull(first, nameof(first)).GetEnumerator())
            {
                using (IEnumerator<T> right = Throw.NotNull(second, nameof(second)).GetEnumerator())
                {
                    while (left.MoveNext())
                    {
                        if (!right.MoveNext() || !Defaults.AreEqual(left.Current, right.Current, comparer))
                        {
                            return false;
                        }
                    }
                    return !right.MoveNext();
                }
            }
        }

        public static T First<T>(this IEnumerable<T> source) =>
            TryFirst(source, out T item) ? item : throw Lacks("items");

        public static T FirstOrDefault<T>(this IEnumerable<T> source) => source.FirstOrDefault(default(T));

        public static T FirstOrDefault<T>(this IEnumerable<T> source, T defaultValue) =>
            TryFirst(source, out T item) ? item : defaultValue;

        public static T Last<T>(this IEnumerable<T> source) =>
            TryLast(source, out T item) ? item : throw Lacks("items");

        public static T LastOrDefault<T>(this IEnumerable<T> source) => source.LastOrDefault(default(T));

        public static T LastOrDefault<T>(this IEnumerable<T> source, T defaultValue) =>
            TryLast(source, out T item) ? item : defaultValue;

        public static T Single<T>(this IEnumerable<T> source) =>
            TrySingle(source, "item", out T item) ? item : throw Lacks("items");

        public static T SingleOrDefault<T>(this IEnumerable<T> source) => source.SingleOrDefault(default(T));

        public static T SingleOrDefault<T>(this IEnumerable<T> source, T defaultValue) =>
            TrySingle(source, "item", out T item) ? item : defaultValue;

        public static T First<T>(this IEnumerable<T> source, Func<T, bool> predicate) =>
            TryFirst(source, predicate, out T item) ? item : throw Lacks("item that fits");

        public static T FirstOrDefault<T>(this IEnumerable<T> source, Func<T, bool> predicate) =>
            source.FirstOrDefault(predicate, default(T));

        public static T FirstOrDefault<T>(this IEnumerable<T> source, Func<T, bool> predicate, T defaultValue) =>
            TryFirst(source, predicate, out T item) ? item : defaultValue;

        public static T Last<T>(this IEnumerable<T> source, Func<T, bool> predicate) =>
            TryLast(source, predicate, out T item) ? item : throw Lacks("item that fits");

        public static T LastOrDefault<T>(this IEnumerable<T> source, Func<T, bool> predicate) =>
            source.LastOrDefault(predicate, default(T));

        public static T LastOrDefault<T>(this IEnumerable<T> source, Func<T, bool> predicate, T defaultValue) =>
            TryLast(source, predicate, out T item) ? item : defaultValue;

        public static T Single<T>(this IEnumerable<T> source, Func<T, bool> predicate) =>
            TrySingle(source.Where(predicate), "item that fits", out T item) ? item : throw Lacks("item that fits");

        public static T SingleOrDefault<T>(this IEnumerable<T> source, Func<T, bool> predicate) =>
            source.SingleOrDefault(predicate, default(T));

        public static T SingleOrDefault<T>(this IEnumerable<T> source, Func<T, bool> predicate, T defaultValue) =>
            TrySingle(source.Where(predicate), "item that fits", out T item) ? item : defaultValue;

        public static T ElementAt<T>(this IEnumerable<T> source, int index) => source is IList<T> list ? list[index]
            : Shortcuts.TryGetAt(Throw.NotNull(source, nameof(source)), index, out T item) ? item
            : throw new ArgumentOutOfRangeException(nameof(index));

        public static T ElementAtOrDefault<T>(this IEnumerable<T> source, int index) =>
            Shortcuts.TryGetAt(Throw.NotNull(source, nameof(source)), index, out T item) ? item : default(T);

        public static T ElementAt<T>(this IEnumerable<T> source, Index index) =>
            !index.IsFromEnd ? source.ElementAt(index.Value)
            : TryFromEnd(source, index.Value, out T item) ? item : throw new ArgumentOutOfRangeException(nameof(index));

        public static T ElementAtOrDefault<T>(this IEnumerable<T> source, Index index) =>
            !index.IsFromEnd ? source.ElementAtOrDefault(index.Value)
            : TryFromEnd(source, index.Value, out T item) ? item : default(T);

        public static T Aggregate<T>(this IEnumerable<T> source, Func<T, T, T> func)
        {
            Throw.IfNull(func, nameof(func));
            using (IEnumerator<T> items = Throw.NotNull(source, nameof(source)).GetEnumerator())
            {
                T result = items.MoveNext() ? items.Current : throw Lacks("items");
                while (items.MoveNext())
                {
                    result = func(result, items.Current);
                }
                return result;
            }
        }

        public static TSum Aggregate<T, TSum>(this IEnumerable<T> source, TSum seed, Func<TSum, T, TSum> func)
        {
            Throw.IfNull(func, nameof(func));
            foreach (T item in Walk(source))
            {
                seed = func(seed, item);
            }
            return seed;
        }

        public static TResult Aggregate<T, TSum, TResult>(this IEnumerable<T> source, TSum seed,
            Func<TSum, T, TSum> func, Func<TSum, TResult> resultSelector) =>
            Throw.NotNull(resultSelector, nameof(resultSelector))(source.Aggregate(seed, func));

        public static T Min<T>(this IEnumerable<T> source) => source.Min((IComparer<T>)null);

        public static T Min<T>(this IEnumerable<T> source, IComparer<T> comparer) =>
            Extreme<T, T>(Throw.NotNull(source, nameof(source)), null, comparer, -1);

        public static TResult Min<T, TResult>(this IEnumerable<T> source, Func<T, TResult> selector) =>
            source.Select(selector).Min();

        public static T MinBy<T, TKey>(this IEnumerable<T> source, Func<T, TKey> keySelector) =>
            source.MinBy(keySelector, null);

        public static T MinBy<T, TKey>(this IEnumerable<T> source, Func<T, TKey> keySelector,
            IComparer<TKey> comparer) => Extreme(Throw.NotNull(source, nameof(source)),
            Throw.NotNull(keySelector, nameof(keySelector)), comparer, -1);

        public static T Max<T>(this IEnumerable<T> source) => source.Max((IComparer<T>)null);

        public static T Max<T>(this IEnumerable<T> source, IComparer<T> comparer) =>
            Extreme<T, T>(Throw.NotNull(source, nameof(source)), null, comparer, 1);

        public static TResult Max<T, TResult>(this IEnumerable<T> source, Func<T, TResult> selector) =>
            source.Select(selector).Max();

        public static T MaxBy<T, TKey>(this IEnumerable<T> source, Func<T, TKey> keySelector) =>
            source.MaxBy(keySelector, null);

        public static T MaxBy<T, TKey>(this IEnumerable<T> source, Func<T, TKey> keySelector,
            IComparer<TKey> comparer) => Extreme(Throw.NotNull(source, nameof(source)),
            Throw.NotNull(keySelector, nameof(keySelector)), comparer, 1);

        private static Walker<T> Walk<T>(IEnumerable<T> source) => new Walker<T>(Throw.NotNull(source, nameof(source)));
        private static Exception Lacks(string what) =>
            new InvalidOperationException("The sequence has no " + what + ".");

        private static bool TryFirst<T>(IEnumerable<T> source, out T first) =>
            Shortcuts.TryGetAt(Throw.NotNull(source, nameof(source)), 0, out first);

        private static bool TryFirst<T>(IEnumerable<T> source, Func<T, bool> predicate, out T first) =>
            Shortcuts.WalkTo(source.Where(predicate), 0, out first);

        private static bool TryLast<T>(IEnumerable<T> source, out T last) =>
            Shortcuts.TryGetLast(Throw.NotNull(source, nameof(source)), out last);

        private static bool TryLast<T>(IEnumerable<T> source, Func<T, bool> predicate, out T last) =>
            source is IList<T> list ? Shortcuts.TryGetLast(list, Throw.NotNull(predicate, nameof(predicate)), out last)
            : source is OrderedSequence<T> sorted ? sorted.TryGetExtreme(sorted.Source.Where(predicate), true, out last)
            : Shortcuts.WalkToEnd(source.Where(predicate), out last);

        private static bool TryFromEnd<T>(IEnumerable<T> source, int distance, out T item)
        {
            if (source.TryGetNonEnumeratedCount(out int count))
            {
                return Shortcuts.TryGetAt(source, distance == 0 ? -1 : count - distance, out item);
            }
            T[] tail = source.TakeLast(distance).ToArray();
            return Shortcuts.TryGetAt(tail, tail.Length - distance, out item);
        }

        private static bool TrySingle<T>(IEnumerable<T> source, string what, out T only)
        {
            bool found = false;
            only = default(T);
            foreach (T item in Walk(source))
            {
                only = !found ? item : throw new InvalidOperationException("The sequence has a second " + what + ".");
                found = true;
            }
            return found;
        }

        /// <summary>A null key loses to any other. With no keyOf, an item is its own key.</summary>
        private static T Extreme<T, TKey>(IEnumerable<T> source, Func<T, TKey> keyOf, IComparer<TKey> comparer,
            int sign)
        {
            T best = default(T);
            TKey bestKey = default(TKey);
            bool found = false;
            foreach (T item in Walk(source))
            {
                T copy = item;
                TKey key = keyOf == null ? Unsafe.As<T, TKey>(ref copy) : keyOf(item);
                if (!found ||
                    (key != null && (bestKey == null || Math.Sign(Defaults.Compare(key, bestKey, comparer)) == sign)))
                {
                    best = item;
                    bestKey = key;
                    found = true;
                }
            }
            return found || best == null ? best : throw Lacks("items");
        }
    }
}
