using System.Collections;
using System.Runtime.CompilerServices;

namespace System
{
    [Serializable]
    public struct ValueTuple<T1, T2> : ITuple, IComparable, IStructuralComparable, IStructuralEquatable,
        IEquatable<ValueTuple<T1, T2>>, IComparable<ValueTuple<T1, T2>>
    {
        public T1 Item1;
        public T2 Item2;

        public ValueTuple(T1 item1, T2 item2)
        {
            Item1 = item1;
            Item2 = item2;
        }

        int ITuple.Length => 2;
        object ITuple.this[int index] => new object[] { Item1, Item2 }[index];

        public bool Equals(ValueTuple<T1, T2> other) =>
            Defaults.AreEqual(Item1, other.Item1) && Defaults.AreEqual(Item2, other.Item2);

        public override bool Equals(object obj) => obj is ValueTuple<T1, T2> other && Equals(other);

        public int CompareTo(ValueTuple<T1, T2> other)
        {
            int order = Defaults.Compare(Item1, other.Item1);
            return order != 0 ? order : Defaults.Compare(Item2, other.Item2);
        }

        public override int GetHashCode() => HashCode.Combine(Item1, Item2);
        public override string ToString() => TupleItems.Describe(this);
        int IComparable.CompareTo(object other) => TupleItems.Compare(this, other, Comparer.Default);

        int IStructuralComparable.CompareTo(object other, IComparer comparer) =>
            TupleItems.Compare(this, other, comparer);

        bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) =>
            TupleItems.AreEqual(this, other, comparer);

        int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => TupleItems.Hash(this, comparer);
    }
}
