using System.Globalization;
using System.Numerics;
using System.Text;

namespace System
{
    [Serializable]
    public struct UInt16 : IComparable, IConvertible, ISpanFormattable, IComparable<ushort>, IEquatable<ushort>
    {
        public const ushort MinValue = 0;
        public const ushort MaxValue = 65535;

        private readonly ushort _value;

        public int CompareTo(ushort value) => _value - value;
        public int CompareTo(object value) => value == null ? 1 : CompareTo(Throw.UnlessOfType<ushort>(value));
        public bool Equals(ushort obj) => _value == obj;
        public override bool Equals(object obj) => obj is ushort && _value == (ushort)obj;
        public override int GetHashCode() => _value;

        public override string ToString() => IntegerText.ToDecimal((ulong)_value);
        public string ToString(string format) => ToString(format, null);
        public string ToString(IFormatProvider provider) => ToString(null, provider);

        public string ToString(string format, IFormatProvider provider) =>
            IntegerText.Format(_value, false, 16, format, provider);

        public bool TryFormat(Span<char> destination, out int charsWritten,
            ReadOnlySpan<char> format = default(ReadOnlySpan<char>), IFormatProvider provider = null) =>
            ToString(format.ToString(), provider).TryCopyTo(destination, out charsWritten);
        public bool TryFormat(Span<byte> utf8Destination, out int bytesWritten,
            ReadOnlySpan<char> format = default(ReadOnlySpan<char>), IFormatProvider provider = null) =>
            Encoding.UTF8.TryGetBytes(ToString(format.ToString(), provider), utf8Destination, out bytesWritten);

        public static ushort Parse(string s) => Parse(s, NumberStyles.Integer, null);
        public static ushort Parse(string s, NumberStyles style) => Parse(s, style, null);

        public static ushort Parse(string s, NumberStyles style, IFormatProvider provider) =>
            Parse(Throw.NotNull(s, nameof(s)).AsSpan(), style, provider);

        public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out ushort result) =>
            TryParse(s.AsSpan(), style, provider, out result);

        public static ushort Parse(string s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);

        public static bool TryParse(string s, out ushort result) =>
            TryParse(s, NumberStyles.Integer, null, out result);

        public static bool TryParse(string s, IFormatProvider provider, out ushort result) =>
            TryParse(s, NumberStyles.Integer, provider, out result);

        public static ushort Parse(ReadOnlySpan<char> s, IFormatProvider provider) =>
            Parse(s, NumberStyles.Integer, provider);

        public static bool TryParse(ReadOnlySpan<char> s, out ushort result) =>
            TryParse(s, NumberStyles.Integer, null, out result);

        public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out ushort result) =>
            TryParse(s, NumberStyles.Integer, provider, out result);

        public static ushort Parse(ReadOnlySpan<char> s, NumberStyles style = NumberStyles.Integer,
            IFormatProvider provider = null) =>
            (ushort)NumberParser.ParseInteger(s, style, provider, 16, false, "UInt16");

        public static bool TryParse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider,
            out ushort result)
        {
            ParseStatus status = NumberParser.TryParseInteger(s, style, provider, 16, false, out ulong bits);
            result = (ushort)bits;
            return status == ParseStatus.Done;
        }

        public static ushort Parse(ReadOnlySpan<byte> utf8Text, NumberStyles style = NumberStyles.Integer,
            IFormatProvider provider = null) => Parse(Encoding.UTF8.GetString(utf8Text), style, provider);
        public static ushort Parse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider) =>
            Parse(utf8Text, NumberStyles.Integer, provider);
        public static bool TryParse(ReadOnlySpan<byte> utf8Text, out ushort result) =>
            TryParse(utf8Text, null, out result);
        public static bool TryParse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider, out ushort result) =>
            TryParse(utf8Text, NumberStyles.Integer, provider, out result);
        public static bool TryParse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider,
            out ushort result) => TryParse(Encoding.UTF8.GetString(utf8Text), style, provider, out result);

        public static ushort Min(ushort x, ushort y) => Math.Min(x, y);
        public static ushort Max(ushort x, ushort y) => Math.Max(x, y);
        public static ushort Clamp(ushort value, ushort min, ushort max) => Math.Clamp(value, min, max);
        public static bool IsEvenInteger(ushort value) => (value & 1) == 0;
        public static bool IsOddInteger(ushort value) => (value & 1) != 0;
        public static bool IsPow2(ushort value) => value > 0 && (value & (value - 1)) == 0;
        public static ushort PopCount(ushort value) => (ushort)BitOperations.PopCount((uint)value);
        public static ushort LeadingZeroCount(ushort value) =>
            (ushort)(BitOperations.LeadingZeroCount((uint)value) - 16);
        public static ushort TrailingZeroCount(ushort value) =>
            (ushort)BitOperations.TrailingZeroCount(value | 1 << 16);
        public static ushort Log2(ushort value) => (ushort)BitOperations.Log2((uint)value);
        public static ushort RotateLeft(ushort value, int rotateAmount) =>
            (ushort)(value << (rotateAmount & 15) | value >> (-rotateAmount & 15));
        public static ushort RotateRight(ushort value, int rotateAmount) => RotateLeft(value, -rotateAmount);

        public TypeCode GetTypeCode() => TypeCode.UInt16;
        bool IConvertible.ToBoolean(IFormatProvider provider) => Convert.ToBoolean(this);
        char IConvertible.ToChar(IFormatProvider provider) => Convert.ToChar(this);
        sbyte IConvertible.ToSByte(IFormatProvider provider) => Convert.ToSByte(this);
        byte IConvertible.ToByte(IFormatProvider provider) => Convert.ToByte(this);
        short IConvertible.ToInt16(IFormatProvider provider) => Convert.ToInt16(this);
        ushort IConvertible.ToUInt16(IFormatProvider provider) => this;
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
