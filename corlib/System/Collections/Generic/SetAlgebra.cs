namespace System.Collections.Generic
{
    /// <summary>The operations of any set. Where the other collection is a set, it has the same comparer.</summary>
    internal static class SetAlgebra
    {
        public static void Add<T>(ICollection<T> set, IEnumerable<T> other)
        {
            foreach (T item in other == set ? Array.Empty<T>() : Throw.NotNull(other, nameof(other)))
            {
                set.Add(item);
            }
        }

        public static void Subtract<T>(ICollection<T> set, IEnumerable<T> other)
        {
            foreach (T item in other == set ? new List<T>(set) : Throw.NotNull(other, nameof(other)))
            {
                set.Remove(item);
            }
        }

        public static void Toggle<T>(ICollection<T> set, ICollection<T> other)
        {
            List<T> shared = new List<T>(other).FindAll(set.Contains);
            Add(set, other);
            Subtract(set, shared);
        }

        public static int RemoveWhere<T>(ICollection<T> set, Predicate<T> match) =>
            new List<T>(set).FindAll(match).FindAll(set.Remove).Count;

        public static bool Overlaps<T>(ICollection<T> set, IEnumerable<T> other)
        {
            foreach (T item in Throw.NotNull(other, nameof(other)))
            {
                if (set.Contains(item))
                {
                    return true;
                }
            }
            return false;
        }

        public static bool Includes<T>(ICollection<T> set, IEnumerable<T> other)
        {
            foreach (T item in Throw.NotNull(other, nameof(other)))
            {
                if (!set.Contains(item))
                {
                    return false;
                }
            }
            return true;
        }
    }
}
