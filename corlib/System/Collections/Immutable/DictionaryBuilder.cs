using System.Collections.Generic;

namespace System.Collections.Immutable
{
    /// <summary>What the builders of the two dictionaries share. A builder holds an immutable dictionary and replaces
    /// it at each edit, so nothing is copied on the way in or out.</summary>
    public abstract class DictionaryBuilder<TKey, TValue, TResult> : DictionaryAdapter<TKey, TValue>
        where TResult : ImmutableDictionaryBase<TKey, TValue, TResult>
    {
        internal TResult Content;

        internal DictionaryBuilder(TResult content) => Content = content;

        public override int Count => Content.Count;
        public IEnumerable<TKey> Keys => KeyView;
        public IEnumerable<TValue> Values => ValueView;

        public override bool TryGetValue(TKey key, out TValue value) => Content.TryGetValue(key, out value);
        public bool TryGetKey(TKey equalKey, out TKey actualKey) => Content.TryGetKey(equalKey, out actualKey);
        public TValue GetValueOrDefault(TKey key) => GetValueOrDefault(key, default(TValue));

        public TValue GetValueOrDefault(TKey key, TValue defaultValue) =>
            TryGetValue(key, out TValue value) ? value : defaultValue;

        public bool Contains(KeyValuePair<TKey, TValue> item) => Holds(item);
        public void Add(KeyValuePair<TKey, TValue> item) => Add(item.Key, item.Value);
        public void AddRange(IEnumerable<KeyValuePair<TKey, TValue>> items) => Content = Content.AddRange(items);
        public override bool Remove(TKey key) => Content != (Content = Content.Remove(key));
        public bool Remove(KeyValuePair<TKey, TValue> item) => Holds(item) && Remove(item.Key);
        public void RemoveRange(IEnumerable<TKey> keys) => Content = Content.RemoveRange(keys);
        public override void Clear() => Content = Content.Clear();

        // Adding a pair that is there already is no fault, and Content refuses another value itself.
        internal override bool Put(TKey key, TValue value, bool replaces)
        {
            Content = replaces ? Content.SetItem(key, value) : Content.Add(key, value);
            return true;
        }

        internal override IEnumerator<KeyValuePair<TKey, TValue>> Pairs() =>
            Builders.Guarded(Content.Pairs(), Content, () => Content);
    }
}
