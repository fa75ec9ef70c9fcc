using System.Collections;
using System.Runtime.CompilerServices;
using System.Text;

namespace System
{
    /// <summary>What tuples of every length do alike, through their items as objects.</summary>
    internal static class TupleItems
    {
        public static string Describe(ITuple tuple)
        {
            var text = new StringBuilder("(");
            for (int i = 0; i < tuple.Length; i++)
            {
                text.Append(i == 0 ? "" : ", ").Append(tuple[i]);
            }
            return text.Append(')').ToString();
        }

        public static int Compare(ITuple tuple, object other, IComparer comparer)
        {
            if (other == null)
            {
                return 1;
            }
            if (other.GetType() != tuple.GetType())
            {
                Throw.Argument("The other tuple has to be a " + tuple.GetType() + ".", nameof(other));
            }
            return Of(tuple).CompareTo(Of((ITuple)other), comparer);
        }

        public static bool AreEqual(ITuple tuple, object other, IEqualityComparer comparer) =>
            other?.GetType() == tuple.GetType() &&
            ((IStructuralEquatable)Of(tuple)).Equals(Of((ITuple)other), comparer);

        public static int Hash(ITuple tuple, IEqualityComparer comparer) =>
            ((IStructuralEquatable)Of(tuple)).GetHashCode(comparer);

        private static IStructuralComparable Of(ITuple tuple)
        {
            var items = new object[tuple.Length];
            for (int i = 0; i < items.Length; i++)
            {
                items[i] = tuple[i];
            }
            return items;
        }
    }
}
