using System.Collections;
using System.Collections.Generic;

namespace System.Linq
{
    /// <summary>One sequence and then another. Chains of chains are walked without recursion.</summary>
    internal sealed class Chain<T> : IShortcuts<T>
    {
        private readonly IEnumerable<T> _first;
        private readonly IEnumerable<T> _second;

        // Whether Concat made it. After Append, counting and indexing run the source's selectors.
        private readonly bool _skipsParts;

        public Chain(IEnumerable<T> first, IEnumerable<T> second, bool skipsParts)
        {
            _first = first;
            _second = second;
            _skipsParts = skipsParts;
        }

        public int KnownCount
        {
            get
            {
                long total = 0;
                foreach (IEnumerable<T> part in Parts(false))
                {
                    int count = Shortcuts.KnownCount(part);
                    if (count < 0 || (total += count) > int.MaxValue)
                    {
                        return -1;
                    }
                }
                return (int)total;
            }
        }

        public int CountAll()
        {
            int total = 0;
            foreach (IEnumerable<T> part in Parts(false))
            {
                int count = _skipsParts ? Shortcuts.KnownCount(part) : -1;
                total = checked(total + (count >= 0 ? count : Shortcuts.CountAll(part)));
            }
            return total;
        }

        public bool Contains(T value) => Parts(false).Any(part => part.Contains(value));

        public bool TryGetAt(int index, out T item)
        {
            if (_first is T[] head && index >= head.Length && !(_second is Chain<T>))
            {
                return Shortcuts.TryGetAt(_second, index - head.Length, out item);
            }
            foreach (IEnumerable<T> part in Parts(false))
            {
                int count = _skipsParts || part is IList<T> ? Shortcuts.KnownCount(part) : -1;
                if (index == 0 || index < count)
                {
                    if (Shortcuts.TryGetAt(part, index, out item))
                    {
                        return true;
                    }
                }
                else if (count >= 0)
                {
                    index -= count;
                }
                else
                {
                    foreach (T each in part)
                    {
                        if (index-- == 0)
                        {
                            return Shortcuts.Some(each, out item);
                        }
                    }
                }
            }
            return Shortcuts.None(out item);
        }

        public bool TryGetLast(out T item)
        {
            foreach (IEnumerable<T> part in Parts(true))
            {
                if (Shortcuts.TryGetLast(part, out item))
                {
                    return true;
                }
            }
            return Shortcuts.None(out item);
        }

        public IEnumerator<T> GetEnumerator()
        {
            foreach (IEnumerable<T> part in Parts(false))
            {
                foreach (T item in part)
                {
                    yield return item;
                }
            }
        }

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        private IEnumerable<IEnumerable<T>> Parts(bool isBackwards)
        {
            var later = new Stack<IEnumerable<T>>();
            later.Push(this);
            while (later.Count != 0)
            {
                IEnumerable<T> part = later.Pop();
                var chain = part as Chain<T>;
                if (chain == null)
                {
                    yield return part;
                    continue;
                }
                later.Push(isBackwards ? chain._first : chain._second);
                later.Push(isBackwards ? chain._second : chain._first);
            }
        }
    }
}
