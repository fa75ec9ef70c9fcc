using System.Collections;
using System.Collections.Generic;

namespace System.Linq
{
    /// <summary>Asks any sequence the questions of <see cref="IShortcuts{T}"/>, in the cheapest way that it
    /// has.</summary>
    internal static class Shortcuts
    {
        public static int KnownCount<T>(IEnumerable<T> source) => (source as ICollection<T>)?.Count ??
            (source as IShortcuts<T>)?.KnownCount ?? (source as ICollection)?.Count ?? -1;

        public static int CountAll<T>(IEnumerable<T> source) => (source as ICollection<T>)?.Count ??
            (source as IShortcuts<T>)?.CountAll() ?? (source as ICollection)?.Count ?? WalkAll(source);

        public static bool TryGetAt<T>(IEnumerable<T> source, long index, out T item)
        {
            if (index < 0 || index > int.MaxValue)
            {
                return None(out item);
            }
            if (source is IList<T> list)
            {
                return index < list.Count ? Some(list[(int)index], out item) : None(out item);
            }
            return source is IShortcuts<T> quick ? quick.TryGetAt((int)index, out item)
                : WalkTo(source, (int)index, out item);
        }

        public static bool TryGetLast<T>(IEnumerable<T> source, out T item) =>
            source is IList<T> list ? TryGetAt(list, list.Count - 1, out item)
            : source is IShortcuts<T> quick ? quick.TryGetLast(out item) : WalkToEnd(source, out item);

        public static bool TryGetLast<T>(IList<T> list, Func<T, bool> predicate, out T item)
        {
            for (int i = list.Count - 1; i >= 0; i--)
            {
                if (predicate(item = list[i]))
                {
                    return true;
                }
            }
            return None(out item);
        }

        public static int WalkAll<T>(IEnumerable<T> source) => checked((int)source.LongCount());

        public static bool WalkTo<T>(IEnumerable<T> source, int index, out T item)
        {
            using (IEnumerator<T> items = source.GetEnumerator())
            {
                while (items.MoveNext())
                {
                    if (index-- == 0)
                    {
                        return Some(items.Current, out item);
                    }
                }
            }
            return None(out item);
        }

        public static bool WalkToEnd<T>(IEnumerable<T> source, out T last)
        {
            bool found = None(out last);
            foreach (T item in source)
            {
                found = Some(item, out last);
            }
            return found;
        }

        public static bool Some<T>(T value, out T item)
        {
            item = value;
            return true;
        }

        public static bool None<T>(out T item)
        {
            item = default(T);
            return false;
        }
    }
}
