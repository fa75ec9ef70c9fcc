using System.Runtime.CompilerServices;

namespace System
{
    internal enum HeapFigure
    {
        Used,
        Allocated,
        Steps,
        Cycles,
        PauseNanoseconds,
    }

    internal enum RegionState
    {
        None,
        Open,
        Outgrown,
        Collected,
    }

    /// <summary>The collector has young objects, which are generation 0, and old ones, which are generation 2.
    /// Collecting generation 1 collects everything.</summary>
    public static class GC
    {
        public static int MaxGeneration => 2;

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void Collect();

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void WaitForPendingFinalizers();

        [Intrinsic]
        public static extern void KeepAlive(object obj);

        public static void Collect(int generation)
        {
            Throw.IfNegative(generation, nameof(generation));
            if (generation == 0)
            {
                CollectYoung();
            }
            else
            {
                Collect();
            }
        }

        public static void Collect(int generation, GCCollectionMode mode)
        {
            Throw.IfNegative(generation, nameof(generation));
            if ((uint)mode > (uint)GCCollectionMode.Aggressive)
            {
                throw new ArgumentOutOfRangeException(nameof(mode));
            }

            // A step also starts a cycle if one is due, which is all that Optimized asks for.
            Collect(mode == GCCollectionMode.Optimized ? 0 : generation);
        }

        public static void Collect(int generation, GCCollectionMode mode, bool blocking) => Collect(generation, mode);

        public static void Collect(int generation, GCCollectionMode mode, bool blocking, bool compacting) =>
            Collect(generation, mode);

        public static int CollectionCount(int generation)
        {
            Throw.IfNegative(generation, nameof(generation));
            return generation > MaxGeneration ? 0 : (int)Read(generation == 0 ? HeapFigure.Steps : HeapFigure.Cycles);
        }

        public static int GetGeneration(object obj) => IsYoung(Throw.NotNull(obj, nameof(obj))) ? 0 : MaxGeneration;

        public static TimeSpan GetTotalPauseDuration() =>
            new TimeSpan(Read(HeapFigure.PauseNanoseconds) / (1000000000 / TimeSpan.TicksPerSecond));

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern long GetAllocatedBytesForCurrentThread();

        public static bool TryStartNoGCRegion(long totalSize) => TryStartNoGCRegion(totalSize, false);

        public static bool TryStartNoGCRegion(long totalSize, long lohSize) =>
            TryStartNoGCRegion(totalSize, lohSize, false);

        public static bool TryStartNoGCRegion(long totalSize, long lohSize, bool disallowFullBlockingGC)
        {
            ArgumentOutOfRangeException.ThrowIfLessThan(totalSize, 1, nameof(totalSize));
            ArgumentOutOfRangeException.ThrowIfLessThan(lohSize, 1, nameof(lohSize));
            ArgumentOutOfRangeException.ThrowIfGreaterThan(lohSize, totalSize, nameof(lohSize));
            return TryStartNoGCRegion(totalSize, disallowFullBlockingGC);
        }

        public static bool TryStartNoGCRegion(long totalSize, bool disallowFullBlockingGC)
        {
            ArgumentOutOfRangeException.ThrowIfLessThan(totalSize, 1, nameof(totalSize));
            return Runtime.GCSettings.LatencyMode != Runtime.GCLatencyMode.NoGCRegion
                ? BeginRegion(totalSize, !disallowFullBlockingGC)
                : throw new InvalidOperationException("A no-collection region is already open.");
        }

        public static void EndNoGCRegion()
        {
            RegionState state = EndRegion();
            if (state != RegionState.Open)
            {
                throw new InvalidOperationException(
                    state == RegionState.None ? "No no-collection region is open."
                    : state == RegionState.Outgrown ? "The region allocated more than it asked for, and so ended early."
                    : "A collection was asked for inside the region, and so it ended early.");
            }
        }

        public static long GetTotalMemory(bool forceFullCollection)
        {
            if (forceFullCollection)
            {
                // An object with a finaliser outlives the first collection.
                Collect();
                WaitForPendingFinalizers();
                Collect();
            }
            return Read(HeapFigure.Used);
        }

        public static long GetTotalAllocatedBytes(bool precise = false) => Read(HeapFigure.Allocated);
        public static void SuppressFinalize(object obj) => SetFinalizer(Throw.NotNull(obj, nameof(obj)), false);
        public static void ReRegisterForFinalize(object obj) => SetFinalizer(Throw.NotNull(obj, nameof(obj)), true);
        public static T[] AllocateArray<T>(int length, bool pinned = false) => new T[length];
        public static T[] AllocateUninitializedArray<T>(int length, bool pinned = false) => new T[length];

        public static int GetGeneration(WeakReference wo) => GetGeneration(wo.Target);

        /// <summary>Counts as that much growth of the heap, which brings the next cycle nearer.</summary>
        public static void AddMemoryPressure(long bytesAllocated)
        {
            ArgumentOutOfRangeException.ThrowIfLessThan(bytesAllocated, 1, nameof(bytesAllocated));
            AddPressure(bytesAllocated);
        }

        public static void RemoveMemoryPressure(long bytesAllocated)
        {
            ArgumentOutOfRangeException.ThrowIfLessThan(bytesAllocated, 1, nameof(bytesAllocated));
            RemovePressure(bytesAllocated);
        }

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern void RemovePressure(long size);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern void CollectYoung();

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern long Read(HeapFigure figure);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern bool IsYoung(object target);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern void AddPressure(long size);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern bool BeginRegion(long size, bool mayCollect);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern RegionState EndRegion();

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern void SetFinalizer(object target, bool isWanted);
    }
}
