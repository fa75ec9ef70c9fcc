using System.Collections.Generic;

namespace System.Collections.ObjectModel
{
    public class ReadOnlyDictionary<TKey, TValue> : DictionaryAdapter<TKey, TValue>
    {
        public ReadOnlyDictionary(IDictionary<TKey, TValue> dictionary) =>
            Dictionary = Throw.NotNull(dictionary, nameof(dictionary));

        public override int Count => Dictionary.Count;
        public KeyCollection Keys => new KeyCollection(this);
        public ValueCollection Values => new ValueCollection(this);
        protected IDictionary<TKey, TValue> Dictionary { get; }
        internal override bool IsFrozen => true;

        public override bool TryGetValue(TKey key, out TValue value) => Dictionary.TryGetValue(key, out value);
        public IEnumerator<KeyValuePair<TKey, TValue>> GetEnumerator() => Dictionary.GetEnumerator();
        public override bool Remove(TKey key) => throw Throw.ReadOnly();
        public override void Clear() => throw Throw.ReadOnly();
        internal override bool Put(TKey key, TValue value, bool replaces) => throw Throw.ReadOnly();
        internal override IEnumerator<KeyValuePair<TKey, TValue>> Pairs() => GetEnumerator();

        public sealed class KeyCollection : View<TKey>
        {
            internal KeyCollection(ReadOnlyDictionary<TKey, TValue> owner) : base(owner, pair => pair.Key) { }
        }

        public sealed class ValueCollection : View<TValue>
        {
            internal ValueCollection(ReadOnlyDictionary<TKey, TValue> owner) : base(owner, pair => pair.Value) { }
        }
    }
}
