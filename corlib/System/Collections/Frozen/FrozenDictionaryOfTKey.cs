using System.Collections.Generic;
using System.Collections.Immutable;
using System.Runtime.CompilerServices;

namespace System.Collections.Frozen
{
    public sealed partial class FrozenDictionary<TKey, TValue>
    {
        private readonly Dictionary<TKey, TValue> _pairs;

        internal FrozenDictionary(Dictionary<TKey, TValue> pairs)
        {
            _pairs = pairs;
            Keys = ImmutableArray.CreateRange(pairs.Keys);
            Values = ImmutableArray.CreateRange(pairs.Values);
        }

        public static FrozenDictionary<TKey, TValue> Empty { get; } =
            new FrozenDictionary<TKey, TValue>(new Dictionary<TKey, TValue>());
        public int Count => _pairs.Count;
        public IEqualityComparer<TKey> Comparer => _pairs.Comparer;
        public ImmutableArray<TKey> Keys { get; }
        public ImmutableArray<TValue> Values { get; }

        public ref TValue this[TKey key]
        {
            get
            {
                ref TValue value = ref _pairs.SlotOrNull(key);
                if (Unsafe.IsNullRef(ref value))
                {
                    Throw.KeyNotFound(key);
                }
                return ref value;
            }
        }

        public bool TryGetValue(TKey key, out TValue value) => _pairs.TryGetValue(key, out value);
        public Enumerator GetEnumerator() => new Enumerator(Pairs());
        internal IEnumerator<KeyValuePair<TKey, TValue>> Pairs() => _pairs.GetEnumerator();

        public struct Enumerator : IEnumerator<KeyValuePair<TKey, TValue>>
        {
            private readonly IEnumerator<KeyValuePair<TKey, TValue>> _items;

            internal Enumerator(IEnumerator<KeyValuePair<TKey, TValue>> items) => _items = items;

            public KeyValuePair<TKey, TValue> Current => _items.Current;
            object IEnumerator.Current => Current;

            public bool MoveNext() => _items.MoveNext();
            public void Reset() => _items.Reset();
            public void Dispose() { }
        }
    }
}
