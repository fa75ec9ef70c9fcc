using System.Collections.Generic;

namespace System.Collections.ObjectModel
{
    [Serializable]
    public partial class ReadOnlyDictionary<TKey, TValue>
    {
        public ReadOnlyDictionary(IDictionary<TKey, TValue> dictionary) =>
            Dictionary = Throw.NotNull(dictionary, nameof(dictionary));

        public int Count => Dictionary.Count;
        public static ReadOnlyDictionary<TKey, TValue> Empty =>
            new ReadOnlyDictionary<TKey, TValue>(new Dictionary<TKey, TValue>());
        public KeyCollection Keys => new KeyCollection(this);
        public ValueCollection Values => new ValueCollection(this);
        public TValue this[TKey key] => ValueOf(key);
        protected IDictionary<TKey, TValue> Dictionary { get; }

        public bool TryGetValue(TKey key, out TValue value) => Dictionary.TryGetValue(key, out value);
        public IEnumerator<KeyValuePair<TKey, TValue>> GetEnumerator() => Dictionary.GetEnumerator();
        internal IEnumerator<KeyValuePair<TKey, TValue>> Pairs() => GetEnumerator();

        public sealed partial class KeyCollection
        {
            internal KeyCollection(ReadOnlyDictionary<TKey, TValue> owner) =>
                _view = new DictionaryView<TKey, TValue, TKey>(owner, true);

            public IEnumerator<TKey> GetEnumerator() => _view.GetEnumerator();
        }

        public sealed partial class ValueCollection
        {
            internal ValueCollection(ReadOnlyDictionary<TKey, TValue> owner) =>
                _view = new DictionaryView<TKey, TValue, TValue>(owner, false);

            public IEnumerator<TValue> GetEnumerator() => _view.GetEnumerator();
        }
    }
}
