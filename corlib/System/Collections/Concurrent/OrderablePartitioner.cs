using System.Collections.Generic;

namespace System.Collections.Concurrent
{
    public class OrderablePartitioner<TSource> : Partitioner<TSource>
    {
        internal OrderablePartitioner(IEnumerable<TSource> items) : base(items) { }
    }
}
