using System.Collections.Generic;

namespace System.Collections.ObjectModel
{
    public partial class ReadOnlySet<T>
    {
        public ReadOnlySet(ISet<T> set) => Set = Throw.NotNull(set, nameof(set));

        public static ReadOnlySet<T> Empty => new ReadOnlySet<T>(new HashSet<T>());
        public int Count => Set.Count;
        protected ISet<T> Set { get; }

        public bool Contains(T item) => Set.Contains(item);
        public IEnumerator<T> GetEnumerator() => Items();
        internal IEnumerator<T> Items() => Set.GetEnumerator();
        internal ISet<T> Comparable() => Set;
    }
}
