using System.Collections.Generic;

namespace System.Linq
{
    /// <summary>A sequence that can answer some questions without producing every item. Programs can see which items
    /// a selector is called with, so these skip the ones that .NET skips.</summary>
    internal interface IShortcuts<T> : IEnumerable<T>
    {
        /// <summary>The number of items if nothing need be enumerated to find it, and otherwise -1.</summary>
        int KnownCount { get; }

        int CountAll();

        /// <summary>index is not negative.</summary>
        bool TryGetAt(int index, out T item);

        bool TryGetLast(out T item);
    }
}
