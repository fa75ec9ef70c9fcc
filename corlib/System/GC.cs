using System.Runtime.CompilerServices;

namespace System
{
    /// <summary>The collector has one generation, and every collection is full and blocking.</summary>
    public static class GC
    {
        public static int MaxGeneration => 0;

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void Collect();

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void WaitForPendingFinalizers();

        [Intrinsic]
        public static extern void KeepAlive(object obj);

        public static void Collect(int generation)
        {
            Throw.IfNegative(generation, nameof(generation));
            Collect();
        }

        public static void Collect(int generation, GCCollectionMode mode) => Collect(generation);
        public static void Collect(int generation, GCCollectionMode mode, bool blocking) => Collect(generation);

        public static void Collect(int generation, GCCollectionMode mode, bool blocking, bool compacting) =>
            Collect(generation);

        public static int CollectionCount(int generation) =>
            generation >= 0 ? CountCollections() : throw new ArgumentOutOfRangeException(nameof(generation));

        public static int GetGeneration(object obj)
        {
            Throw.IfNull(obj, nameof(obj));
            return 0;
        }

        public static long GetTotalMemory(bool forceFullCollection)
        {
            if (forceFullCollection)
            {
                Collect();
            }
            return BytesInUse();
        }

        public static long GetTotalAllocatedBytes(bool precise = false) => BytesAllocated();
        public static void SuppressFinalize(object obj) => SetFinalizer(Throw.NotNull(obj, nameof(obj)), false);
        public static void ReRegisterForFinalize(object obj) => SetFinalizer(Throw.NotNull(obj, nameof(obj)), true);
        public static T[] AllocateArray<T>(int length, bool pinned = false) => new T[length];
        public static T[] AllocateUninitializedArray<T>(int length, bool pinned = false) => new T[length];

        public static int GetGeneration(WeakReference wo) => GetGeneration(wo.Target);

        /// <summary>The collector sizes the heap by managed memory alone, so these two only check their
        /// argument.</summary>
        public static void AddMemoryPressure(long bytesAllocated) =>
            ArgumentOutOfRangeException.ThrowIfLessThan(bytesAllocated, 1, nameof(bytesAllocated));

        public static void RemoveMemoryPressure(long bytesAllocated) => AddMemoryPressure(bytesAllocated);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern int CountCollections();

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern long BytesInUse();

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern long BytesAllocated();

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern void SetFinalizer(object target, bool isWanted);
    }
}
