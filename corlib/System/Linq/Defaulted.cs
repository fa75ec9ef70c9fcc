using System.Collections;
using System.Collections.Generic;

namespace System.Linq
{
    /// <summary>A sequence, or one value if that is empty.</summary>
    internal sealed class Defaulted<T> : IShortcuts<T>
    {
        private readonly IEnumerable<T> _source;
        private readonly T _value;

        public Defaulted(IEnumerable<T> source, T value)
        {
            _source = Throw.NotNull(source, nameof(source));
            _value = value;
        }

        public int KnownCount => AtLeastOne(Shortcuts.KnownCount(_source));

        public int CountAll() => AtLeastOne(Shortcuts.CountAll(_source));

        public bool TryGetAt(int index, out T item) =>
            Shortcuts.TryGetAt(_source, index, out item) || (index == 0 && Shortcuts.Some(_value, out item));

        public bool TryGetLast(out T item) =>
            Shortcuts.TryGetLast(_source, out item) || Shortcuts.Some(_value, out item);

        public IEnumerator<T> GetEnumerator()
        {
            bool isEmpty = true;
            foreach (T item in _source)
            {
                isEmpty = false;
                yield return item;
            }
            if (isEmpty)
            {
                yield return _value;
            }
        }

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        private static int AtLeastOne(int count) => count == 0 ? 1 : count;
    }
}
