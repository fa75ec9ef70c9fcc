using System.Collections.Generic;

namespace System.Collections.Immutable
{
    /// <summary>What the builders of the two sets share. A builder holds an immutable set and replaces it at each edit,
    /// so nothing is copied on the way in or out.</summary>
    public abstract class SetBuilder<T, TResult> : SetAdapter<T>, ISet<T> where TResult : ImmutableSetBase<T, TResult>
    {
        internal TResult Content;

        internal SetBuilder(TResult content) => Content = content;

        public override int Count => Content.Count;
        bool ICollection<T>.IsReadOnly => false;

        public override bool Contains(T item) => Content.Contains(item);
        public bool TryGetValue(T equalValue, out T actualValue) => Content.TryGetValue(equalValue, out actualValue);
        public bool Add(T item) => Content != (Content = Content.Add(item));
        public bool Remove(T item) => Content != (Content = Content.Remove(item));
        public void Clear() => Content = Content.Clear();
        public void UnionWith(IEnumerable<T> other) => Content = Content.Union(other);
        public void ExceptWith(IEnumerable<T> other) => Content = Content.Except(other);
        public void IntersectWith(IEnumerable<T> other) => Content = Content.Intersect(other);
        public void SymmetricExceptWith(IEnumerable<T> other) => Content = Content.SymmetricExcept(other);
        void ICollection<T>.Add(T item) => Add(item);

        internal override IEnumerator<T> Items() => Builders.Guarded(Content.Items(), Content, () => Content);
        internal override ISet<T> Comparable() => Content.Comparable();
    }
}
