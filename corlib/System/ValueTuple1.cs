using System.Collections;
using System.Runtime.CompilerServices;

namespace System
{
    [Serializable]
    public struct ValueTuple<T1> : ITuple, IComparable, IStructuralComparable, IStructuralEquatable,
        IEquatable<ValueTuple<T1>>, IComparable<ValueTuple<T1>>
    {
        public T1 Item1;

        public ValueTuple(T1 item1)
        {
            Item1 = item1;
        }

        int ITuple.Length => 1;
        object ITuple.this[int index] => new object[] { Item1 }[index];
        public bool Equals(ValueTuple<T1> other) => Defaults.AreEqual(Item1, other.Item1);
        public override bool Equals(object obj) => obj is ValueTuple<T1> other && Equals(other);

        public int CompareTo(ValueTuple<T1> other)
        {
            return Defaults.Compare(Item1, other.Item1);
        }

        public override int GetHashCode() => HashCode.Combine(Item1);
        public override string ToString() => TupleItems.Describe(this);
        int IComparable.CompareTo(object other) => TupleItems.Compare(this, other, Comparer.Default);

        int IStructuralComparable.CompareTo(object other, IComparer comparer) =>
            TupleItems.Compare(this, other, comparer);

        bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) =>
            TupleItems.AreEqual(this, other, comparer);

        int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => TupleItems.Hash(this, comparer);
    }
}
