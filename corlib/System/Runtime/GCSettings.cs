using System.Runtime.CompilerServices;

namespace System.Runtime
{
    public enum GCLatencyMode
    {
        Batch,
        Interactive,
        LowLatency,
        SustainedLowLatency,
        NoGCRegion,
    }

    public enum GCLargeObjectHeapCompactionMode
    {
        Default = 1,
        CompactOnce,
    }

    public static class GCSettings
    {
        private static int s_compactionAskedAt = -1;

        public static bool IsServerGC => false;

        public static GCLatencyMode LatencyMode
        {
            get => (GCLatencyMode)GetLatency();
            set
            {
                if (value < GCLatencyMode.Batch || value >= GCLatencyMode.NoGCRegion)
                {
                    throw new ArgumentOutOfRangeException(nameof(value));
                }
                if (LatencyMode == GCLatencyMode.NoGCRegion)
                {
                    throw new InvalidOperationException("The mode cannot change inside a no-collection region.");
                }
                SetLatency((int)value);
            }
        }

        /// <summary>No object moves, so a request lapses at the next full collection with nothing more done.</summary>
        public static GCLargeObjectHeapCompactionMode LargeObjectHeapCompactionMode
        {
            get => s_compactionAskedAt == GC.CollectionCount(GC.MaxGeneration)
                ? GCLargeObjectHeapCompactionMode.CompactOnce : GCLargeObjectHeapCompactionMode.Default;
            set => s_compactionAskedAt = value == GCLargeObjectHeapCompactionMode.Default ? -1
                : value == GCLargeObjectHeapCompactionMode.CompactOnce ? GC.CollectionCount(GC.MaxGeneration)
                : throw new ArgumentOutOfRangeException(nameof(value));
        }

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern int GetLatency();

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern void SetLatency(int mode);
    }
}
