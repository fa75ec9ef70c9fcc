using System.Collections.Generic;

namespace System.Linq
{
    /// <summary>A sequence that may be able to pass over items without making them.</summary>
    internal interface ISliceable<T>
    {
        /// <summary>Returns the items from start up to end, or null if it has no better way than any other
        /// sequence.</summary>
        IEnumerable<T> TrySlice(int start, long end);
    }
}
