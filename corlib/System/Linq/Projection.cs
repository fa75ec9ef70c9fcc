using System.Collections.Generic;

namespace System.Linq
{
    internal sealed class Projection<T, TResult> : Stage<T, TResult>, IShortcuts<TResult>, ISliceable<TResult>
    {
        private readonly Func<T, TResult> _selector;

        public Projection(IEnumerable<T> source, Func<T, TResult> selector) : base(source) =>
            _selector = Throw.NotNull(selector, nameof(selector));

        public int KnownCount => Source is IList<T> || Source is IShortcuts<T> ? Shortcuts.KnownCount(Source) : -1;

        public override bool MoveNext()
        {
            if (!TryTake(out T item))
            {
                return false;
            }
            Current = _selector(item);
            return true;
        }

        // Programs use Count to run a selector for its effects.
        public int CountAll() => Shortcuts.WalkAll(this);

        public bool TryGetAt(int index, out TResult item) => Shortcuts.TryGetAt(Source, index, out T found)
            ? Shortcuts.Some(_selector(found), out item) : Shortcuts.None(out item);

        public bool TryGetLast(out TResult item) => Shortcuts.TryGetLast(Source, out T found)
            ? Shortcuts.Some(_selector(found), out item) : Shortcuts.None(out item);

        public IEnumerable<TResult> TrySlice(int start, long end) =>
            (Source is IList<T> || (Source is IShortcuts<T> && !(Source is Filter<T>) && !(Source is ISliceable<T>))
            ? Slice<T>.Of(Source, start, end) : (Source as ISliceable<T>)?.TrySlice(start, end))?.Select(_selector);
    }
}
