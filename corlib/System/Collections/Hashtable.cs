using System.Collections.Generic;

namespace System.Collections
{
    [Serializable]
    public class Hashtable : IDictionary, ICloneable
    {
        private readonly Dictionary<object, object> _pairs;

        public Hashtable() : this(0) { }
        public Hashtable(int capacity) : this(capacity, null) { }
        public Hashtable(int capacity, float loadFactor) : this(capacity) { }
        public Hashtable(IEqualityComparer equalityComparer) : this(0, equalityComparer) { }
        public Hashtable(IDictionary d) : this(d, null) { }

        public Hashtable(int capacity, IEqualityComparer equalityComparer)
        {
            EqualityComparer = equalityComparer;
            _pairs = new Dictionary<object, object>(capacity, equalityComparer == null ? null
                : EqualityComparer<object>.Create(equalityComparer.Equals, equalityComparer.GetHashCode));
        }

        public Hashtable(IDictionary d, IEqualityComparer equalityComparer) : this(equalityComparer)
        {
            foreach (DictionaryEntry entry in Throw.NotNull(d, nameof(d)))
            {
                Add(entry.Key, entry.Value);
            }
        }

        public virtual int Count => _pairs.Count;
        public virtual ICollection Keys => _pairs.Keys;
        public virtual ICollection Values => _pairs.Values;
        public virtual bool IsFixedSize => false;
        public virtual bool IsReadOnly => false;
        public virtual bool IsSynchronized => false;
        public virtual object SyncRoot => this;
        protected IEqualityComparer EqualityComparer { get; }

        // Readers may run beside one writer, which a Dictionary does not allow.
        public virtual object this[object key]
        {
            get
            {
                lock (_pairs)
                {
                    return _pairs.TryGetValue(key, out object value) ? value : null;
                }
            }

            set
            {
                lock (_pairs)
                {
                    _pairs[key] = value;
                }
            }
        }

        public static Hashtable Synchronized(Hashtable table) => Throw.NotNull(table, nameof(table));

        public virtual void Add(object key, object value)
        {
            lock (_pairs)
            {
                _pairs.Add(key, value);
            }
        }

        public virtual void Remove(object key)
        {
            lock (_pairs)
            {
                _pairs.Remove(key);
            }
        }

        public virtual void Clear()
        {
            lock (_pairs)
            {
                _pairs.Clear();
            }
        }

        public virtual bool ContainsKey(object key)
        {
            lock (_pairs)
            {
                return _pairs.ContainsKey(key);
            }
        }

        public virtual bool Contains(object key) => ContainsKey(key);
        public virtual bool ContainsValue(object value) => _pairs.ContainsValue(value);
        public virtual object Clone() => new Hashtable(this, EqualityComparer);
        public virtual void CopyTo(Array array, int arrayIndex) => Copier.CopyUntyped(this, Count, array, arrayIndex);
        public virtual IDictionaryEnumerator GetEnumerator() => ((IDictionary)_pairs).GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }
}
