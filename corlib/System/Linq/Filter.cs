using System.Collections.Generic;

namespace System.Linq
{
    internal sealed class Filter<T> : Stage<T, T>, IShortcuts<T>
    {
        private readonly Func<T, bool> _predicate;

        public Filter(IEnumerable<T> source, Func<T, bool> predicate) : base(source) =>
            _predicate = Throw.NotNull(predicate, nameof(predicate));

        public int KnownCount => -1;

        public override bool MoveNext()
        {
            while (TryTake(out T item))
            {
                if (_predicate(item))
                {
                    Current = item;
                    return true;
                }
            }
            return false;
        }

        public int CountAll() => Source.Count(_predicate);
        public bool TryGetAt(int index, out T item) => Shortcuts.WalkTo(this, index, out item);
        public bool TryGetLast(out T item) => TryGetLast(_predicate, out item) ?? Shortcuts.WalkToEnd(this, out item);

        /// <summary>Searches from the end if only filters lie between this and an array or a list. Otherwise the
        /// result is null.</summary>
        private bool? TryGetLast(Func<T, bool> test, out T item)
        {
            item = default(T);
            if (Source is Filter<T> inner)
            {
                return inner.TryGetLast(each => inner._predicate(each) && test(each), out item);
            }
            return Source is T[] || Source is List<T> ? Shortcuts.TryGetLast((IList<T>)Source, test, out item)
                : (bool?)null;
        }
    }
}
