namespace System.Runtime.InteropServices
{
    /// <summary>C's unsigned long, which on Linux is as wide as a pointer.</summary>
    public readonly struct CULong : IEquatable<CULong>
    {
        private readonly UIntPtr _value;

        public CULong(uint value) => _value = (UIntPtr)value;
        public CULong(UIntPtr value) => _value = value;

        public UIntPtr Value => _value;

        public bool Equals(CULong other) => _value == other._value;
        public override bool Equals(object o) => o is CULong other && Equals(other);
        public override int GetHashCode() => ((ulong)_value).GetHashCode();
        public override string ToString() => _value.ToString();
    }
}
