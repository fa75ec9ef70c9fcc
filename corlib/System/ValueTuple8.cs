using System.Collections;
using System.Runtime.CompilerServices;

namespace System
{
    [Serializable]
    public struct ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest> : ITuple, IComparable, IStructuralComparable,
        IStructuralEquatable, IEquatable<ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest>>,
        IComparable<ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest>>
    {
        public T1 Item1;
        public T2 Item2;
        public T3 Item3;
        public T4 Item4;
        public T5 Item5;
        public T6 Item6;
        public T7 Item7;
        public TRest Rest;

        public ValueTuple(T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6, T7 item7, TRest rest)
        {
            Item1 = item1;
            Item2 = item2;
            Item3 = item3;
            Item4 = item4;
            Item5 = item5;
            Item6 = item6;
            Item7 = item7;
            Rest = rest;
        }

        int ITuple.Length => 7 + ((ITuple)Rest).Length;

        object ITuple.this[int index] => index >= 7 ? ((ITuple)Rest)[index - 7]
            : new object[] { Item1, Item2, Item3, Item4, Item5, Item6, Item7 }[index];

        public bool Equals(ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest> other) =>
            Defaults.AreEqual(Item1, other.Item1) && Defaults.AreEqual(Item2, other.Item2) &&
            Defaults.AreEqual(Item3, other.Item3) && Defaults.AreEqual(Item4, other.Item4) &&
            Defaults.AreEqual(Item5, other.Item5) && Defaults.AreEqual(Item6, other.Item6) &&
            Defaults.AreEqual(Item7, other.Item7) && Defaults.AreEqual(Rest, other.Rest);

        public override bool Equals(object obj) =>
            obj is ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest> other && Equals(other);

        public int CompareTo(ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest> other)
        {
            int order = Defaults.Compare(Item1, other.Item1);
            order = order != 0 ? order : Defaults.Compare(Item2, other.Item2);
            order = order != 0 ? order : Defaults.Compare(Item3, other.Item3);
            order = order != 0 ? order : Defaults.Compare(Item4, other.Item4);
            order = order != 0 ? order : Defaults.Compare(Item5, other.Item5);
            order = order != 0 ? order : Defaults.Compare(Item6, other.Item6);
            order = order != 0 ? order : Defaults.Compare(Item7, other.Item7);
            return order != 0 ? order : Defaults.Compare(Rest, other.Rest);
        }

        public override int GetHashCode() => HashCode.Combine(Item1, Item2, Item3, Item4, Item5, Item6, Item7, Rest);
        public override string ToString() => TupleItems.Describe(this);
        int IComparable.CompareTo(object other) => TupleItems.Compare(this, other, Comparer.Default);

        int IStructuralComparable.CompareTo(object other, IComparer comparer) =>
            TupleItems.Compare(this, other, comparer);

        bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) =>
            TupleItems.AreEqual(this, other, comparer);

        int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => TupleItems.Hash(this, comparer);
    }
}
