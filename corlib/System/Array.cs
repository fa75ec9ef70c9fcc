using System.Collections;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace System
{
    [Serializable]
    public abstract unsafe partial class Array : IList, ICloneable, IStructuralComparable, IStructuralEquatable
    {
        internal Array() { }

        public static int MaxLength => 0x7FFFFFC7;
        public extern int Length { [Intrinsic] get; }
        public long LongLength => Length;
        public int Rank => RankOf(this);
        public bool IsFixedSize => true;
        public bool IsReadOnly => false;
        public bool IsSynchronized => false;
        public object SyncRoot => this;
        int ICollection.Count => Length;
        private Type ElementType => GetType().GetElementType();

        object IList.this[int index]
        {
            get => GetValue(index);
            set => SetValue(value, index);
        }

        public static Array CreateInstance(Type elementType, int length) =>
            CreateInstance(elementType, new[] { length });

        public static Array CreateInstance(Type elementType, int length1, int length2) =>
            CreateInstance(elementType, new[] { length1, length2 });

        public static Array CreateInstance(Type elementType, int length1, int length2, int length3) =>
            CreateInstance(elementType, new[] { length1, length2, length3 });

        public static Array CreateInstance(Type elementType, params int[] lengths) =>
            CreateInstance(elementType, lengths, new int[Throw.NotNull(lengths, nameof(lengths)).Length]);

        public static Array CreateInstance(Type elementType, params long[] lengths) =>
            CreateInstance(elementType, ConvertAll(lengths, Narrow));

        public static Array CreateInstance(Type elementType, int[] lengths, int[] lowerBounds)
        {
            Throw.IfNull(elementType, nameof(elementType));
            Throw.IfNull(lengths, nameof(lengths));
            Throw.IfNull(lowerBounds, nameof(lowerBounds));
            if (lengths.Length == 0 || lengths.Length != lowerBounds.Length)
            {
                Throw.Argument("There must be a length and a lower bound for each dimension, and at least one.");
            }
            if (elementType == typeof(void) || elementType.IsByRefLike || elementType.ContainsGenericParameters)
            {
                throw new NotSupportedException("Arrays of " + elementType + " cannot be made.");
            }
            int* bounds = stackalloc int[2 * Math.Min(lengths.Length, 32)];
            Type type = lengths.Length == 1 && lowerBounds[0] == 0 ? elementType.MakeArrayType()
                : elementType.MakeArrayType(lengths.Length);
            for (int i = 0; i < lengths.Length; i++)
            {
                Throw.IfNegative(bounds[2 * i] = lengths[i], "length");
                bounds[2 * i + 1] = lowerBounds[i];
            }
            return Create(type.TypeHandle.Value, bounds);
        }

        public int GetLength(int dimension) => Bound(this, dimension, false);
        public long GetLongLength(int dimension) => GetLength(dimension);
        public int GetLowerBound(int dimension) => Bound(this, dimension, true);
        public int GetUpperBound(int dimension) => GetLowerBound(dimension) + GetLength(dimension) - 1;
        public object GetValue(params int[] indices) => ReadAt(Flatten(indices));

        public void SetValue(object value, params int[] indices)
        {
            int position = Flatten(indices);

            // Copy turns a number into an enum, and an enum into a number; this does only the second.
            if (ElementType.IsEnum && value != null && value.GetType() != ElementType)
            {
                throw new InvalidCastException("A '" + value.GetType() + "' is not a '" + ElementType + "'.");
            }
            WriteAt(position, value);
        }

        public object GetValue(params long[] indices) => GetValue(ConvertAll(indices, Narrow));
        public void SetValue(object value, params long[] indices) => SetValue(value, ConvertAll(indices, Narrow));
        public object GetValue(int index) => GetValue(new[] { index });
        public void SetValue(object value, int index) => SetValue(value, new[] { index });
        public object GetValue(int index1, int index2) => GetValue(new[] { index1, index2 });
        public void SetValue(object value, int index1, int index2) => SetValue(value, new[] { index1, index2 });
        public object GetValue(int index1, int index2, int index3) => GetValue(new[] { index1, index2, index3 });

        public void SetValue(object value, int index1, int index2, int index3) =>
            SetValue(value, new[] { index1, index2, index3 });

        public object GetValue(long index) => GetValue(new[] { index });
        public void SetValue(object value, long index) => SetValue(value, new[] { index });
        public object GetValue(long index1, long index2) => GetValue(new[] { index1, index2 });
        public void SetValue(object value, long index1, long index2) => SetValue(value, new[] { index1, index2 });
        public object GetValue(long index1, long index2, long index3) => GetValue(new[] { index1, index2, index3 });

        public void SetValue(object value, long index1, long index2, long index3) =>
            SetValue(value, new[] { index1, index2, index3 });

        public object Clone() => MemberwiseClone();

        public void CopyTo(Array array, int index) =>
            Copy(this, GetLowerBound(0), RequireOneDimension(array), index, Length);

        public void CopyTo(Array array, long index) => CopyTo(array, Narrow(index));

        public void Initialize()
        {
            ConstructorInfo constructor = ElementType.IsValueType ? ElementType.GetConstructor(Type.EmptyTypes) : null;
            for (int i = 0; constructor != null && i < Length; i++)
            {
                WriteAt(i, constructor.Invoke(BindingFlags.DoNotWrapExceptions, null, null, null));
            }
        }

        public IEnumerator GetEnumerator() => new Enumerator(this);

        public static void Clear(Array array) =>
            Clear(array, Throw.NotNull(array, nameof(array)).GetLowerBound(0), array.Length);

        public static void Clear(Array array, int index, int length)
        {
            index -= Throw.NotNull(array, nameof(array)).GetLowerBound(0);
            if ((ulong)(uint)index + (uint)length > (uint)array.Length)
            {
                Throw.IndexOutOfRange();
            }
            ClearElements(array, index, length);
        }

        public static void Copy(Array sourceArray, Array destinationArray, int length)
        {
            if (!TryCopyAlike(sourceArray, 0, destinationArray, 0, length))
            {
                CopyUnlike(sourceArray, Throw.NotNull(sourceArray, nameof(sourceArray)).GetLowerBound(0),
                    destinationArray, Throw.NotNull(destinationArray, nameof(destinationArray)).GetLowerBound(0),
                    length);
            }
        }

        public static void Copy(Array sourceArray, int sourceIndex, Array destinationArray, int destinationIndex,
            int length)
        {
            if (!TryCopyAlike(sourceArray, sourceIndex, destinationArray, destinationIndex, length))
            {
                CopyUnlike(sourceArray, sourceIndex, destinationArray, destinationIndex, length);
            }
        }

        public static void Copy(Array sourceArray, Array destinationArray, long length) =>
            Copy(sourceArray, destinationArray, Narrow(length));

        public static void Copy(Array sourceArray, long sourceIndex, Array destinationArray, long destinationIndex,
            long length) =>
            Copy(sourceArray, Narrow(sourceIndex), destinationArray, Narrow(destinationIndex), Narrow(length));

        public static void ConstrainedCopy(Array sourceArray, int sourceIndex, Array destinationArray,
            int destinationIndex, int length)
        {
            Type from = Throw.NotNull(sourceArray, nameof(sourceArray)).ElementType;
            Type to = Throw.NotNull(destinationArray, nameof(destinationArray)).ElementType;
            if (from != to && (from.IsValueType || !to.IsAssignableFrom(from)))
            {
                Throw.ArrayTypeMismatch();
            }
            Copy(sourceArray, sourceIndex, destinationArray, destinationIndex, length);
        }

        public static int IndexOf(Array array, object value) =>
            IndexOf(array, value, Throw.NotNull(array, nameof(array)).GetLowerBound(0));

        public static int IndexOf(Array array, object value, int startIndex) =>
            IndexOf(array, value, startIndex, Throw.NotNull(array, nameof(array)).GetUpperBound(0) + 1 - startIndex);

        public static int IndexOf(Array array, object value, int startIndex, int count)
        {
            int lower = RequireOneDimension(array).GetLowerBound(0);
            Throw.IfOutside(array.Length, startIndex - lower, count);
            for (int i = startIndex; count-- > 0; i++)
            {
                if (Equals(array.ReadAt(i - lower), value))
                {
                    return i;
                }
            }
            return lower - 1;
        }

        public static int LastIndexOf(Array array, object value) =>
            LastIndexOf(array, value, Throw.NotNull(array, nameof(array)).GetUpperBound(0));

        public static int LastIndexOf(Array array, object value, int startIndex) => LastIndexOf(array, value,
            startIndex, startIndex + 1 - Throw.NotNull(array, nameof(array)).GetLowerBound(0));

        public static int LastIndexOf(Array array, object value, int startIndex, int count)
        {
            int lower = RequireOneDimension(array).GetLowerBound(0);
            if (startIndex < lower && array.Length != 0)
            {
                Throw.OutOfRange(nameof(startIndex));
            }
            Throw.IfOutside(array.Length, startIndex - lower + 1 - count, count);
            for (int i = startIndex; count-- > 0; i--)
            {
                if (Equals(array.ReadAt(i - lower), value))
                {
                    return i;
                }
            }
            return lower - 1;
        }

        public static void Reverse(Array array) =>
            Reverse(array, Throw.NotNull(array, nameof(array)).GetLowerBound(0), array.Length);

        public static void Reverse(Array array, int index, int length)
        {
            object[] items = Boxes(array, index, length);
            Reverse(items);
            Copy(items, 0, array, index, length);
        }

        public static void Sort(Array array) => Sort(array, null, (IComparer)null);
        public static void Sort(Array array, IComparer comparer) => Sort(array, null, comparer);
        public static void Sort(Array keys, Array items) => Sort(keys, items, null);

        public static void Sort(Array keys, Array items, IComparer comparer) =>
            Sort(keys, items, Throw.NotNull(keys, nameof(keys)).GetLowerBound(0), keys.Length, comparer);

        public static void Sort(Array array, int index, int length) => Sort(array, null, index, length, null);

        public static void Sort(Array array, int index, int length, IComparer comparer) =>
            Sort(array, null, index, length, comparer);

        public static void Sort(Array keys, Array items, int index, int length) =>
            Sort(keys, items, index, length, null);

        public static void Sort(Array keys, Array items, int index, int length, IComparer comparer)
        {
            object[] sortedKeys = Boxes(keys, index, length);
            object[] sortedItems = items == null ? null : Boxes(items, index, length);
            Sort(sortedKeys, sortedItems, Comparer.Typed(comparer));
            Copy(sortedKeys, 0, keys, index, length);
            if (items != null)
            {
                Copy(sortedItems, 0, items, index, length);
            }
        }

        public static int BinarySearch(Array array, object value) => BinarySearch(array, value, null);

        public static int BinarySearch(Array array, object value, IComparer comparer) =>
            BinarySearch(array, Throw.NotNull(array, nameof(array)).GetLowerBound(0), array.Length, value, comparer);

        public static int BinarySearch(Array array, int index, int length, object value) =>
            BinarySearch(array, index, length, value, null);

        public static int BinarySearch(Array array, int index, int length, object value, IComparer comparer)
        {
            if (array is object[])
            {
                return BinarySearch((object[])array, index, length, value, Comparer.Typed(comparer));
            }
            return Ordering.Shift(BinarySearch(Boxes(array, index, length), value, Comparer.Typed(comparer)), index);
        }

        int IList.Add(object value) => throw Throw.FixedSize();
        void IList.Insert(int index, object value) => throw Throw.FixedSize();
        void IList.Remove(object value) => throw Throw.FixedSize();
        void IList.RemoveAt(int index) => throw Throw.FixedSize();
        void IList.Clear() => Clear(this);
        bool IList.Contains(object value) => IndexOf(this, value) >= GetLowerBound(0);
        int IList.IndexOf(object value) => IndexOf(this, value);

        int IStructuralComparable.CompareTo(object other, IComparer comparer)
        {
            if (other == null)
            {
                return 1;
            }
            if ((other as Array)?.Length != Length)
            {
                Throw.Argument("The other object has to be an array of the same length.", nameof(other));
            }
            int order = 0;
            for (int i = 0; order == 0 && i < Length; i++)
            {
                order = comparer.Compare(ReadAt(i), ((Array)other).ReadAt(i));
            }
            return order;
        }

        bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer)
        {
            bool isEqual = (other as Array)?.Length == Length;
            for (int i = 0; isEqual && i < Length; i++)
            {
                isEqual = comparer.Equals(ReadAt(i), ((Array)other).ReadAt(i));
            }
            return isEqual;
        }

        int IStructuralEquatable.GetHashCode(IEqualityComparer comparer)
        {
            int hash = 0;
            for (int i = 0; i < Length; i++)
            {
                hash = HashCode.Mix(hash, comparer.GetHashCode(ReadAt(i)));
            }
            return hash;
        }

        [MethodImpl(MethodImplOptions.InternalCall)]
        internal static extern byte* Elements(Array array);

        [MethodImpl(MethodImplOptions.InternalCall)]
        internal static extern int ElementSize(Array array);

        /// <summary>This and the next count from the first element, and check nothing.</summary>
        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern void ClearElements(Array array, int index, int length);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern void MoveElements(Array from, int fromIndex, Array to, int toIndex, int length);

        [MethodImpl(MethodImplOptions.InternalCall)]
        internal static extern bool HoldsPrimitives(Array array);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern int RankOf(Array array);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern int Bound(Array array, int dimension, bool isLower);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern Array Create(IntPtr type, int* bounds);

        /// <summary>Copies between vectors of one type, and declines anything else, faults included.</summary>
        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern bool TryCopyAlike(Array from, int fromIndex, Array to, int toIndex, int length);

        private static int Narrow(long index) => index == (int)index ? (int)index
            : throw new ArgumentOutOfRangeException(nameof(index), "A length or index has to fit in 32 bits.");

        private static Array RequireOneDimension(Array array) => Throw.NotNull(array, nameof(array)).Rank == 1 ? array
            : throw new RankException("This works only on an array of one dimension.");

        private static object[] Boxes(Array array, int index, int length)
        {
            Throw.IfBadSlice(RequireOneDimension(array).Length, index - array.GetLowerBound(0), length);
            var boxes = new object[length];
            Copy(array, index, boxes, 0, length);
            return boxes;
        }

        private static void CopyUnlike(Array sourceArray, int sourceIndex, Array destinationArray, int destinationIndex,
            int length)
        {
            if (Throw.NotNull(sourceArray, nameof(sourceArray)).Rank != Throw.NotNull(destinationArray,
                nameof(destinationArray)).Rank)
            {
                throw new RankException("The two arrays differ in rank.");
            }
            sourceIndex -= sourceArray.GetLowerBound(0);
            destinationIndex -= destinationArray.GetLowerBound(0);
            Throw.IfNegative(length, nameof(length));
            Throw.IfNegative(sourceIndex, nameof(sourceIndex));
            Throw.IfNegative(destinationIndex, nameof(destinationIndex));
            if (length > sourceArray.Length - sourceIndex)
            {
                Throw.Argument("The source array is too short for the copy.", nameof(sourceArray));
            }
            if (length > destinationArray.Length - destinationIndex)
            {
                Throw.Argument("The destination array is too short for the copy.", nameof(destinationArray));
            }
            Type from = sourceArray.ElementType;
            Type to = destinationArray.ElementType;
            if (from == to || (!from.IsValueType && to.IsAssignableFrom(from)))
            {
                MoveElements(sourceArray, sourceIndex, destinationArray, destinationIndex, length);
                return;
            }
            if (from.IsValueType && to.IsValueType ? !Coercion.Widens(from, to)
                : !to.IsAssignableFrom(from) && !from.IsAssignableFrom(to) &&
                (from.IsValueType || to.IsValueType || !(from.IsInterface || to.IsInterface)))
            {
                throw new ArrayTypeMismatchException("The two arrays' element types do not suit each other.");
            }
            for (int i = 0; i < length; i++)
            {
                object item = sourceArray.ReadAt(sourceIndex + i);
                // Unboxing does not widen.
                if (!from.IsValueType && to.IsValueType &&
                    (item == null ? Nullable.GetUnderlyingType(to) == null : !to.IsInstanceOfType(item)))
                {
                    throw new InvalidCastException("An element is of the wrong type for the destination.");
                }
                destinationArray.WriteAt(destinationIndex + i, item);
            }
        }

        private byte* AddressAt(int position) => Elements(this) + (long)position * ElementSize(this);
        private object ReadAt(int position) => NativeType.Box(ElementType.TypeHandle.Value, AddressAt(position));

        private void WriteAt(int position, object value)
        {
            if (!Coercion.TryCoerce(ref value, ElementType))
            {
                if (ElementType.IsPrimitive && value.GetType().IsPrimitive)
                {
                    Throw.Argument("The value does not fit the array's element type without loss.");
                }
                throw new InvalidCastException("The value is not of the array's element type.");
            }
            NativeType.Unbox(ElementType.TypeHandle.Value, value, AddressAt(position));
        }

        private int Flatten(int[] indices)
        {
            if (Throw.NotNull(indices, nameof(indices)).Length != Rank)
            {
                Throw.Argument("There has to be one index for each of the array's dimensions.");
            }
            int position = 0;
            for (int i = 0; i < indices.Length; i++)
            {
                int index = indices[i] - GetLowerBound(i);
                if ((uint)index >= (uint)GetLength(i))
                {
                    Throw.IndexOutOfRange();
                }
                position = position * GetLength(i) + index;
            }
            return position;
        }

        private sealed class Enumerator : IEnumerator
        {
            private readonly Array _array;
            private int _index = -1;

            public Enumerator(Array array) => _array = array;

            public object Current =>
                (uint)_index < (uint)_array.Length ? _array.ReadAt(_index) : throw Throw.NoCurrent();

            public bool MoveNext() => _index < _array.Length && ++_index < _array.Length;
            public void Reset() => _index = -1;
        }
    }
}
