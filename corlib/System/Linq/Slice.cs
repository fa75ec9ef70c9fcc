using System.Collections;
using System.Collections.Generic;

namespace System.Linq
{
    /// <summary>The items of a sequence from one position up to another. A slice of a slice is one slice, so Skip
    /// in a loop builds no tower.</summary>
    internal sealed class Slice<T> : IShortcuts<T>, ISliceable<T>
    {
        public const long NoEnd = long.MaxValue / 2;

        private readonly IEnumerable<T> _source;
        private readonly long _start;
        private readonly long _end;

        private Slice(IEnumerable<T> source, long start, long end)
        {
            _source = source;
            _start = start;
            _end = end;
        }

        // An ordering can be counted without being sorted.
        public int KnownCount => _source is OrderedSequence<T> sorted && sorted.KnownCount >= 0
            ? CountWithin(sorted.KnownCount) : -1;

        public static IEnumerable<T> Of(IEnumerable<T> source, int start, long end) => start >= end ? Array.Empty<T>()
            : (source as ISliceable<T>)?.TrySlice(start, end) ??
            (source is IList<T> list ? new OfList(list, start, end) : (IEnumerable<T>)new Slice<T>(source, start, end));

        public IEnumerable<T> TrySlice(int start, long end) => _start + start >= _end
            ? (IEnumerable<T>)Array.Empty<T>() : new Slice<T>(_source, _start + start, Math.Min(_start + end, _end));

        public int CountAll() =>
            _source is OrderedSequence<T> sorted ? CountWithin(sorted.CountAll()) : Shortcuts.WalkAll(this);

        public bool TryGetAt(int index, out T item) =>
            _start + index < _end ? Shortcuts.TryGetAt(_source, _start + index, out item) : Shortcuts.None(out item);

        public bool TryGetLast(out T item) => Shortcuts.WalkToEnd(this, out item);

        public IEnumerator<T> GetEnumerator()
        {
            long index = 0;
            foreach (T item in _source)
            {
                if (index++ >= _start)
                {
                    yield return item;
                }
                if (index == _end)
                {
                    break;
                }
            }
        }

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        private int CountWithin(int total) => (int)Math.Max(Math.Min(total, _end) - _start, 0);

        /// <summary>It follows the list as that grows and shrinks.</summary>
        private sealed class OfList : ListAdapter<T>, ISliceable<T>
        {
            private readonly IList<T> _list;
            private readonly long _start;
            private readonly long _end;

            public OfList(IList<T> list, long start, long end)
            {
                _list = list;
                _start = start;
                _end = end;
            }

            public override int Count => (int)Math.Max(Math.Min(_list.Count, _end) - _start, 0);

            public IEnumerable<T> TrySlice(int start, long end) =>
                new OfList(_list, _start + start, Math.Min(_start + end, _end));

            internal override T At(int index) => _list[(int)(_start + index)];
        }
    }
}
