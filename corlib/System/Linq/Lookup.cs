using System.Collections;
using System.Collections.Generic;
using System.Text.RegularExpressions;

namespace System.Linq
{
    public class Lookup<TKey, TElement> : ILookup<TKey, TElement>
    {
        private HashStore<TKey, Group> _groups;

        internal Lookup(IEqualityComparer<TKey> comparer) => _groups = new HashStore<TKey, Group>(0, comparer);

        public int Count => _groups.Count;

        public IEnumerable<TElement> this[TKey key]
        {
            get
            {
                int index = _groups.Find(key);
                return index < 0 ? Enumerable.Empty<TElement>() : _groups.Entries[index].Value;
            }
        }

        public bool Contains(TKey key) => _groups.Find(key) >= 0;

        public IEnumerator<IGrouping<TKey, TElement>> GetEnumerator()
        {
            for (int i = 0; i < Count; i++)
            {
                yield return _groups.Entries[i].Value;
            }
        }

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        internal void Add(TKey key, TElement element)
        {
            int index = _groups.FindOrAdd(key);
            if (index < 0)
            {
                _groups.Entries[index = ~index].Value = new Group { Key = key };
            }
            _groups.Entries[index].Value.Add(element);
        }

        private sealed class Group : List<TElement>, IGrouping<TKey, TElement>
        {
            public TKey Key { get; set; }
        }
    }
}
