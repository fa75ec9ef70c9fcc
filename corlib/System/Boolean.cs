namespace System
{
    [Serializable]
    public struct Boolean : IComparable, IConvertible, IComparable<bool>, IEquatable<bool>
    {
        public static readonly string TrueString = "True";
        public static readonly string FalseString = "False";

        private readonly bool _value;

        public int CompareTo(bool value) => _value == value ? 0 : _value ? 1 : -1;
        public int CompareTo(object value) => value == null ? 1 : CompareTo(Throw.UnlessOfType<bool>(value));
        public bool Equals(bool obj) => _value == obj;
        public override bool Equals(object obj) => obj is bool && _value == (bool)obj;
        public override int GetHashCode() => _value ? 1 : 0;
        public override string ToString() => _value ? "True" : "False";
        public string ToString(IFormatProvider provider) => ToString();
        public static bool Parse(string value) => Parse(Throw.NotNull(value, nameof(value)).AsSpan());

        public static bool Parse(ReadOnlySpan<char> value) => TryParse(value, out bool result) ? result
            : throw new FormatException("The text '" + value.ToString() + "' is neither True nor False.");

        public static bool TryParse(string value, out bool result) => TryParse(value.AsSpan(), out result);

        public static bool TryParse(ReadOnlySpan<char> value, out bool result)
        {
            value = value.TrimEnd('\0').Trim();
            result = MemoryExtensions.Equals(value, "true", StringComparison.OrdinalIgnoreCase);
            return result || MemoryExtensions.Equals(value, "false", StringComparison.OrdinalIgnoreCase);
        }

        public TypeCode GetTypeCode() => TypeCode.Boolean;

        public bool TryFormat(Span<char> destination, out int charsWritten) =>
            ToString().TryCopyTo(destination, out charsWritten);

        bool IConvertible.ToBoolean(IFormatProvider provider) => this;
        char IConvertible.ToChar(IFormatProvider provider) => Convert.ToChar(this);
        sbyte IConvertible.ToSByte(IFormatProvider provider) => Convert.ToSByte(this);
        byte IConvertible.ToByte(IFormatProvider provider) => Convert.ToByte(this);
        short IConvertible.ToInt16(IFormatProvider provider) => Convert.ToInt16(this);
        ushort IConvertible.ToUInt16(IFormatProvider provider) => Convert.ToUInt16(this);
        int IConvertible.ToInt32(IFormatProvider provider) => Convert.ToInt32(this);
        uint IConvertible.ToUInt32(IFormatProvider provider) => Convert.ToUInt32(this);
        long IConvertible.ToInt64(IFormatProvider provider) => Convert.ToInt64(this);
        ulong IConvertible.ToUInt64(IFormatProvider provider) => Convert.ToUInt64(this);
        float IConvertible.ToSingle(IFormatProvider provider) => Convert.ToSingle(this);
        double IConvertible.ToDouble(IFormatProvider provider) => Convert.ToDouble(this);
        decimal IConvertible.ToDecimal(IFormatProvider provider) => Convert.ToDecimal(this);
        DateTime IConvertible.ToDateTime(IFormatProvider provider) => Convert.ToDateTime(this);
        object IConvertible.ToType(Type type, IFormatProvider provider) => Convert.ToType(this, type, provider);
    }
}
