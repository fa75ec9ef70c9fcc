using System.Collections.Generic;

namespace System.Collections.Concurrent
{
    public static class Partitioner
    {
        private const int RangesPerProcessor = 3;

        public static OrderablePartitioner<Tuple<int, int>> Create(int fromInclusive, int toExclusive) =>
            Create(fromInclusive, toExclusive, (int)UsualSize(fromInclusive, toExclusive));
        public static OrderablePartitioner<Tuple<int, int>> Create(int fromInclusive, int toExclusive, int rangeSize) =>
            Split(fromInclusive, toExclusive, rangeSize, (from, to) => Tuple.Create((int)from, (int)to));
        public static OrderablePartitioner<Tuple<long, long>> Create(long fromInclusive, long toExclusive) =>
            Create(fromInclusive, toExclusive, (long)UsualSize(fromInclusive, toExclusive));
        public static OrderablePartitioner<Tuple<long, long>> Create(long fromInclusive, long toExclusive,
            long rangeSize) => Split(fromInclusive, toExclusive, rangeSize, Tuple.Create);

        private static long UsualSize(long from, long to) =>
            Math.Max((to - from) / (RangesPerProcessor * Environment.ProcessorCount), 1);

        private static OrderablePartitioner<T> Split<T>(long fromInclusive, long toExclusive, long rangeSize,
            Func<long, long, T> range)
        {
            ArgumentOutOfRangeException.ThrowIfLessThanOrEqual(toExclusive, fromInclusive, nameof(toExclusive));
            ArgumentOutOfRangeException.ThrowIfNegativeOrZero(rangeSize, nameof(rangeSize));
            var ranges = new List<T>();
            for (long end; fromInclusive < toExclusive; fromInclusive = end)
            {
                end = toExclusive - fromInclusive > rangeSize ? fromInclusive + rangeSize : toExclusive;
                ranges.Add(range(fromInclusive, end));
            }
            return new OrderablePartitioner<T>(ranges);
        }
    }
}
