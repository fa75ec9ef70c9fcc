using System.Collections.Generic;

namespace System.Collections.ObjectModel
{
    [Serializable]
    public class ReadOnlyDictionary<TKey, TValue> : FixedDictionary<TKey, TValue>
    {
        public ReadOnlyDictionary(IDictionary<TKey, TValue> dictionary) =>
            Dictionary = Throw.NotNull(dictionary, nameof(dictionary));

        public override int Count => Dictionary.Count;
        public static ReadOnlyDictionary<TKey, TValue> Empty =>
            new ReadOnlyDictionary<TKey, TValue>(new Dictionary<TKey, TValue>());
        public KeyCollection Keys => new KeyCollection(this);
        public ValueCollection Values => new ValueCollection(this);
        protected IDictionary<TKey, TValue> Dictionary { get; }

        public override bool TryGetValue(TKey key, out TValue value) => Dictionary.TryGetValue(key, out value);
        public IEnumerator<KeyValuePair<TKey, TValue>> GetEnumerator() => Dictionary.GetEnumerator();
        internal override IEnumerator<KeyValuePair<TKey, TValue>> Pairs() => GetEnumerator();

        public sealed class KeyCollection : View<TKey>
        {
            internal KeyCollection(ReadOnlyDictionary<TKey, TValue> owner) : base(owner, true) { }
        }

        public sealed class ValueCollection : View<TValue>
        {
            internal ValueCollection(ReadOnlyDictionary<TKey, TValue> owner) : base(owner, false) { }
        }
    }
}
