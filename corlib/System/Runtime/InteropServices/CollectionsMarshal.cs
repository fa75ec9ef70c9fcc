using System.Collections.Generic;

namespace System.Runtime.InteropServices
{
    public static class CollectionsMarshal
    {
        public static Span<T> AsSpan<T>(List<T> list) => list == null ? default(Span<T>) : list.Content;

        public static void SetCount<T>(List<T> list, int count) =>
            list.SetCount(count >= 0 ? count : throw new ArgumentOutOfRangeException(nameof(count)));

        public static ref TValue GetValueRefOrAddDefault<TKey, TValue>(Dictionary<TKey, TValue> dictionary, TKey key,
            out bool exists)
        {
            // mcs does not see an assignment within a ref return.
            exists = false;
            return ref dictionary.Slot(key, out exists);
        }

        public static ref TValue GetValueRefOrNullRef<TKey, TValue>(Dictionary<TKey, TValue> dictionary, TKey key) =>
            ref dictionary.SlotOrNull(key);
    }
}
