namespace System.Collections
{
    public static class StructuralComparisons
    {
        public static IComparer StructuralComparer => new Structural();
        public static IEqualityComparer StructuralEqualityComparer => new Structural();

        private sealed class Structural : IComparer, IEqualityComparer
        {
            public int Compare(object x, object y) =>
                (x as IStructuralComparable)?.CompareTo(y, this) ?? Comparer.CompareObjects(x, y);

            public new bool Equals(object x, object y) =>
                (x as IStructuralEquatable)?.Equals(y, this) ?? object.Equals(x, y);

            public int GetHashCode(object obj) =>
                (obj as IStructuralEquatable)?.GetHashCode(this) ?? obj?.GetHashCode() ?? 0;
        }
    }
}
