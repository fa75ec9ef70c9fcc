namespace System.Runtime.InteropServices
{
    public struct ArrayWithOffset : IEquatable<ArrayWithOffset>
    {
        private readonly Array _array;
        private readonly int _offset;

        public ArrayWithOffset(object array, int offset)
        {
            _array = array as Array;
            _offset = offset;
            if (array != null && (_array?.Rank != 1 || GCHandle.HoldsReferences(array)))
            {
                Throw.Argument("Only a one-dimensional array without references has bytes to pass.", nameof(array));
            }
            if (offset < 0 || offset > (_array == null ? 0 : (long)_array.Length * Array.ElementSize(_array)))
            {
                throw new IndexOutOfRangeException("The offset " + offset + " lies outside the array's bytes.");
            }
        }

        internal IntPtr Address => _array == null ? IntPtr.Zero : Marshal.UnsafeAddrOfPinnedArrayElement(_array, 0) + _offset;

        public static bool operator ==(ArrayWithOffset a, ArrayWithOffset b) => a.Equals(b);
        public static bool operator !=(ArrayWithOffset a, ArrayWithOffset b) => !a.Equals(b);
        public object GetArray() => _array;
        public int GetOffset() => _offset;
        public bool Equals(ArrayWithOffset obj) => _array == obj._array && _offset == obj._offset;
        public override bool Equals(object obj) => obj is ArrayWithOffset && Equals((ArrayWithOffset)obj);
        public override int GetHashCode() => _offset;
    }
}
