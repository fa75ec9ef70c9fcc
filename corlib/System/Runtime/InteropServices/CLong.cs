namespace System.Runtime.InteropServices
{
    /// <summary>C's long, which on Linux is as wide as a pointer.</summary>
    public readonly struct CLong : IEquatable<CLong>
    {
        private readonly IntPtr _value;

        public CLong(int value) => _value = (IntPtr)value;
        public CLong(IntPtr value) => _value = value;

        public IntPtr Value => _value;

        public bool Equals(CLong other) => _value == other._value;
        public override bool Equals(object o) => o is CLong other && Equals(other);
        public override int GetHashCode() => ((long)_value).GetHashCode();
        public override string ToString() => _value.ToString();
    }
}
