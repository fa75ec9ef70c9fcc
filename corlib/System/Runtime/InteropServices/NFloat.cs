namespace System.Runtime.InteropServices
{
    /// <summary>The floating-point type that is as wide as a pointer: a double on each system that the engine runs
    /// on.</summary>
    public readonly struct NFloat : IEquatable<NFloat>, IComparable<NFloat>
    {
        private readonly double _value;

        public NFloat(float value) => _value = value;
        public NFloat(double value) => _value = value;

        public static int Size => sizeof(double);
        public double Value => _value;

        public static implicit operator NFloat(int value) => new NFloat((double)value);
        public static implicit operator NFloat(float value) => new NFloat(value);
        public static explicit operator NFloat(double value) => new NFloat(value);
        public static implicit operator double(NFloat value) => value._value;
        public static explicit operator float(NFloat value) => (float)value._value;
        public static explicit operator int(NFloat value) => (int)value._value;
        public static NFloat operator -(NFloat value) => new NFloat(-value._value);
        public static NFloat operator +(NFloat left, NFloat right) => new NFloat(left._value + right._value);
        public static NFloat operator -(NFloat left, NFloat right) => new NFloat(left._value - right._value);
        public static NFloat operator *(NFloat left, NFloat right) => new NFloat(left._value * right._value);
        public static NFloat operator /(NFloat left, NFloat right) => new NFloat(left._value / right._value);
        public static NFloat operator %(NFloat left, NFloat right) => new NFloat(left._value % right._value);
        public static bool operator ==(NFloat left, NFloat right) => left._value == right._value;
        public static bool operator !=(NFloat left, NFloat right) => left._value != right._value;
        public static bool operator <(NFloat left, NFloat right) => left._value < right._value;
        public static bool operator <=(NFloat left, NFloat right) => left._value <= right._value;
        public static bool operator >(NFloat left, NFloat right) => left._value > right._value;
        public static bool operator >=(NFloat left, NFloat right) => left._value >= right._value;

        public int CompareTo(NFloat other) => _value.CompareTo(other._value);
        public bool Equals(NFloat other) => _value.Equals(other._value);
        public override bool Equals(object obj) => obj is NFloat other && Equals(other);
        public override int GetHashCode() => _value.GetHashCode();
        public override string ToString() => _value.ToString();
    }
}
