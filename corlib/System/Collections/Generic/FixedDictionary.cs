namespace System.Collections.Generic
{
    /// <summary>A dictionary that refuses every change.</summary>
    public abstract class FixedDictionary<TKey, TValue> : DictionaryAdapter<TKey, TValue>
    {
        internal FixedDictionary() { }

        internal override bool IsFrozen => true;

        public override bool Remove(TKey key) => throw Throw.ReadOnly();
        public override void Clear() => throw Throw.ReadOnly();
        internal override bool Put(TKey key, TValue value, bool replaces) => throw Throw.ReadOnly();
    }
}
