using System.Collections.Generic;

namespace System.Runtime.CompilerServices
{
    /// <summary>A value that refers to its own key keeps that key alive.</summary>
    public sealed class ConditionalWeakTable<TKey, TValue> where TKey : class where TValue : class
    {
        private readonly Dictionary<int, List<KeyValuePair<WeakReference, TValue>>> _buckets =
            new Dictionary<int, List<KeyValuePair<WeakReference, TValue>>>();

        private int _sweepAt = 64;

        public delegate TValue CreateValueCallback(TKey key);

        public TValue GetOrCreateValue(TKey key) => GetValue(key, same => Activator.CreateInstance<TValue>());

        public void Clear()
        {
            lock (_buckets)
            {
                _buckets.Clear();
            }
        }

        public void Add(TKey key, TValue value)
        {
            if (!TryAdd(key, value))
            {
                Throw.DuplicateKey(key);
            }
        }

        public void AddOrUpdate(TKey key, TValue value)
        {
            lock (_buckets)
            {
                Remove(key);
                Add(key, value);
            }
        }

        public bool TryGetValue(TKey key, out TValue value)
        {
            lock (_buckets)
            {
                KeyValuePair<WeakReference, TValue> found = Bucket(key).Find(pair => pair.Key.Target == key);
                value = found.Value;
                return found.Key != null;
            }
        }

        public bool TryAdd(TKey key, TValue value)
        {
            lock (_buckets)
            {
                bool isNew = !TryGetValue(key, out TValue _);
                if (isNew)
                {
                    Bucket(key).Add(KeyValuePair.Create(new WeakReference(key), value));
                }
                return isNew;
            }
        }

        public bool Remove(TKey key)
        {
            lock (_buckets)
            {
                return Bucket(key).RemoveAll(pair => pair.Key.Target == key) != 0;
            }
        }

        public TValue GetValue(TKey key, CreateValueCallback createValueCallback)
        {
            Throw.IfNull(createValueCallback, nameof(createValueCallback));
            TValue value;
            while (!TryGetValue(key, out value))
            {
                TryAdd(key, createValueCallback(key));
            }
            return value;
        }

        private List<KeyValuePair<WeakReference, TValue>> Bucket(TKey key)
        {
            if (_buckets.Count >= _sweepAt)
            {
                foreach (KeyValuePair<int, List<KeyValuePair<WeakReference, TValue>>> entry in _buckets)
                {
                    entry.Value.RemoveAll(pair => !pair.Key.IsAlive);
                    if (entry.Value.Count == 0)
                    {
                        _buckets.Remove(entry.Key);
                    }
                }
                _sweepAt = 2 * _buckets.Count + 64;
            }
            ref List<KeyValuePair<WeakReference, TValue>> bucket =
                ref _buckets.Slot(RuntimeHelpers.GetHashCode(Throw.NotNull(key, nameof(key))), out bool _);
            return bucket ?? (bucket = new List<KeyValuePair<WeakReference, TValue>>());
        }
    }
}
