using System.Collections.Generic;

namespace System.Collections
{
    /// <summary>Shows an enumerator of pairs as one of dictionary entries.</summary>
    internal sealed class EntryEnumerator<TKey, TValue> : IDictionaryEnumerator
    {
        private readonly IEnumerator<KeyValuePair<TKey, TValue>> _pairs;

        public EntryEnumerator(IEnumerator<KeyValuePair<TKey, TValue>> pairs) => _pairs = pairs;

        public DictionaryEntry Entry => new DictionaryEntry(Key, Value);
        public object Key => _pairs.Current.Key;
        public object Value => _pairs.Current.Value;
        public object Current => Entry;

        public bool MoveNext() => _pairs.MoveNext();
        public void Reset() => _pairs.Reset();
    }
}
