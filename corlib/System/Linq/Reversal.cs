using System.Collections;
using System.Collections.Generic;

namespace System.Linq
{
    internal sealed class Reversal<T> : IShortcuts<T>
    {
        public Reversal(IEnumerable<T> source) => Source = Throw.NotNull(source, nameof(source));

        public IEnumerable<T> Source { get; }
        public int KnownCount => Shortcuts.KnownCount(Source);

        public int CountAll() => Shortcuts.CountAll(Source);
        public bool TryGetLast(out T item) => Shortcuts.TryGetAt(Source, 0, out item);

        public bool TryGetAt(int index, out T item)
        {
            if (index == 0)
            {
                return Shortcuts.TryGetLast(Source, out item);
            }
            IList<T> all = Source as IList<T> ?? Source.ToArray();
            return Shortcuts.TryGetAt(all, all.Count - 1 - index, out item);
        }

        public IEnumerator<T> GetEnumerator()
        {
            T[] all = Source.ToArray();
            for (int i = all.Length - 1; i >= 0; i--)
            {
                yield return all[i];
            }
        }

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }
}
