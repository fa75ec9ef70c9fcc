using System.Collections.Generic;

namespace System.Collections.ObjectModel
{
    public class ReadOnlySet<T> : SetAdapter<T>
    {
        public ReadOnlySet(ISet<T> set) => Set = Throw.NotNull(set, nameof(set));

        public static ReadOnlySet<T> Empty => new ReadOnlySet<T>(new HashSet<T>());
        public override int Count => Set.Count;
        protected ISet<T> Set { get; }

        public override bool Contains(T item) => Set.Contains(item);
        public IEnumerator<T> GetEnumerator() => Items();
        internal override IEnumerator<T> Items() => Set.GetEnumerator();
        internal override ISet<T> Comparable() => Set;
    }
}
