using System.Collections.Generic;
using System.Globalization;

namespace System.Collections
{
    [Serializable]
    public sealed class Comparer : IComparer
    {
        public static readonly Comparer Default = new Comparer();
        public static readonly Comparer DefaultInvariant = Default;

        public Comparer(CultureInfo culture) => Throw.IfNull(culture, nameof(culture));
        private Comparer() { }

        public int Compare(object a, object b) => CompareObjects(a, b);

        internal static IComparer<object> Typed(IComparer comparer) =>
            comparer == null ? null : Comparer<object>.Create(comparer.Compare);

        internal static int CompareObjects(object a, object b)
        {
            if (a == b || a == null || b == null)
            {
                return (a == null ? 0 : 1) - (b == null ? 0 : 1);
            }
            if (a is IComparable)
            {
                return ((IComparable)a).CompareTo(b);
            }
            return b is IComparable ? -((IComparable)b).CompareTo(a)
                : throw new ArgumentException("Neither object is IComparable, so they have no order.");
        }
    }
}
