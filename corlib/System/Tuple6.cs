using System.Collections;
using System.Runtime.CompilerServices;

namespace System
{
    [Serializable]
    public class Tuple<T1, T2, T3, T4, T5, T6> : ITuple, IComparable, IStructuralComparable, IStructuralEquatable
    {
        public T1 Item1 { get; }
        public T2 Item2 { get; }
        public T3 Item3 { get; }
        public T4 Item4 { get; }
        public T5 Item5 { get; }
        public T6 Item6 { get; }

        public Tuple(T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6)
        {
            Item1 = item1;
            Item2 = item2;
            Item3 = item3;
            Item4 = item4;
            Item5 = item5;
            Item6 = item6;
        }

        int ITuple.Length => 6;
        object ITuple.this[int index] => new object[] { Item1, Item2, Item3, Item4, Item5, Item6 }[index];

        public override bool Equals(object obj) =>
            obj is Tuple<T1, T2, T3, T4, T5, T6> other && Defaults.AreEqual(Item1, other.Item1) &&
            Defaults.AreEqual(Item2, other.Item2) && Defaults.AreEqual(Item3, other.Item3) && Defaults.AreEqual(Item4,
            other.Item4) && Defaults.AreEqual(Item5, other.Item5) && Defaults.AreEqual(Item6, other.Item6);

        public override int GetHashCode() => HashCode.Combine(Item1, Item2, Item3, Item4, Item5, Item6);
        public override string ToString() => TupleItems.Describe(this);
        int IComparable.CompareTo(object other) => TupleItems.Compare(this, other, Comparer.Default);

        int IStructuralComparable.CompareTo(object other, IComparer comparer) =>
            TupleItems.Compare(this, other, comparer);

        bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) =>
            TupleItems.AreEqual(this, other, comparer);

        int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => TupleItems.Hash(this, comparer);
    }
}
