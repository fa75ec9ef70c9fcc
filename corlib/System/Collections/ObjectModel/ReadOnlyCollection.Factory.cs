using System.Collections.Generic;

namespace System.Collections.ObjectModel
{
    public static class ReadOnlyCollection
    {
        public static ReadOnlyCollection<T> CreateCollection<T>(ReadOnlySpan<T> values) =>
            new ReadOnlyCollection<T>(values.ToArray());
        public static ReadOnlySet<T> CreateSet<T>(ReadOnlySpan<T> values) =>
            new ReadOnlySet<T>(new HashSet<T>(values.ToArray()));
    }
}
