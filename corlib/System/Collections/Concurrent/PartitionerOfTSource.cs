using System.Collections.Generic;

namespace System.Collections.Concurrent
{
    /// <summary>Only Parallel.ForEach reads it.</summary>
    public class Partitioner<TSource>
    {
        internal readonly IEnumerable<TSource> Items;

        internal Partitioner(IEnumerable<TSource> items) => Items = items;
    }
}
