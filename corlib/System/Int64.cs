using System.Globalization;
using System.Numerics;
using System.Text;

namespace System
{
    [Serializable]
    public struct Int64 : IComparable, IConvertible, ISpanFormattable, IComparable<long>, IEquatable<long>
    {
        public const long MinValue = -9223372036854775808;
        public const long MaxValue = 9223372036854775807;

        private readonly long _value;

        public int CompareTo(long value) => _value < value ? -1 : _value > value ? 1 : 0;
        public int CompareTo(object value) => value == null ? 1 : CompareTo(Throw.UnlessOfType<long>(value));
        public bool Equals(long obj) => _value == obj;
        public override bool Equals(object obj) => obj is long && _value == (long)obj;
        public override int GetHashCode() => (int)_value ^ (int)(_value >> 32);

        public override string ToString() => IntegerText.ToDecimal(_value);
        public string ToString(string format) => ToString(format, null);
        public string ToString(IFormatProvider provider) => ToString(null, provider);

        public string ToString(string format, IFormatProvider provider) =>
            IntegerText.Format((ulong)_value, _value < 0, 64, format, provider);

        public bool TryFormat(Span<char> destination, out int charsWritten, ReadOnlySpan<char> format =
            default(ReadOnlySpan<char>), IFormatProvider provider = null) =>
            ToString(format.ToString(), provider).TryCopyTo(destination, out charsWritten);
        public bool TryFormat(Span<byte> utf8Destination, out int bytesWritten,
            ReadOnlySpan<char> format = default(ReadOnlySpan<char>), IFormatProvider provider = null) =>
            Encoding.UTF8.TryGetBytes(ToString(format.ToString(), provider), utf8Destination, out bytesWritten);

        public static long Parse(string s) => Parse(s, NumberStyles.Integer, null);
        public static long Parse(string s, NumberStyles style) => Parse(s, style, null);

        public static long Parse(string s, NumberStyles style, IFormatProvider provider) =>
            Parse(Throw.NotNull(s, nameof(s)).AsSpan(), style, provider);

        public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out long result) =>
            TryParse(s.AsSpan(), style, provider, out result);

        public static long Parse(string s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
        public static bool TryParse(string s, out long result) => TryParse(s, NumberStyles.Integer, null, out result);

        public static bool TryParse(string s, IFormatProvider provider, out long result) =>
            TryParse(s, NumberStyles.Integer, provider, out result);

        public static long Parse(ReadOnlySpan<char> s, IFormatProvider provider) =>
            Parse(s, NumberStyles.Integer, provider);

        public static bool TryParse(ReadOnlySpan<char> s, out long result) =>
            TryParse(s, NumberStyles.Integer, null, out result);

        public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out long result) =>
            TryParse(s, NumberStyles.Integer, provider, out result);

        public static long Parse(ReadOnlySpan<char> s, NumberStyles style = NumberStyles.Integer,
            IFormatProvider provider = null) =>
            (long)NumberParser.ParseInteger(s, style, provider, 64, true, "Int64");

        public static bool TryParse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider, out long result)
        {
            ParseStatus status = NumberParser.TryParseInteger(s, style, provider, 64, true, out ulong bits);
            result = (long)bits;
            return status == ParseStatus.Done;
        }

        public static long Parse(ReadOnlySpan<byte> utf8Text, NumberStyles style = NumberStyles.Integer,
            IFormatProvider provider = null) => Parse(Encoding.UTF8.GetString(utf8Text), style, provider);
        public static long Parse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider) =>
            Parse(utf8Text, NumberStyles.Integer, provider);
        public static bool TryParse(ReadOnlySpan<byte> utf8Text, out long result) =>
            TryParse(utf8Text, null, out result);
        public static bool TryParse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider, out long result) =>
            TryParse(utf8Text, NumberStyles.Integer, provider, out result);
        public static bool TryParse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider,
            out long result) => TryParse(Encoding.UTF8.GetString(utf8Text), style, provider, out result);

        public static long Min(long x, long y) => Math.Min(x, y);
        public static long Max(long x, long y) => Math.Max(x, y);
        public static long Clamp(long value, long min, long max) => Math.Clamp(value, min, max);
        public static bool IsEvenInteger(long value) => (value & 1) == 0;
        public static bool IsOddInteger(long value) => (value & 1) != 0;
        public static bool IsPow2(long value) => value > 0 && (value & (value - 1)) == 0;
        public static long Abs(long value) => Math.Abs(value);
        public static int Sign(long value) => Math.Sign(value);
        public static long CopySign(long value, long sign) => value < 0 == sign < 0 ? value : checked(-value);
        public static bool IsNegative(long value) => value < 0;
        public static bool IsPositive(long value) => value >= 0;
        public static long PopCount(long value) => (long)BitOperations.PopCount((ulong)value);
        public static long LeadingZeroCount(long value) => (long)BitOperations.LeadingZeroCount((ulong)value);
        public static long TrailingZeroCount(long value) => (long)BitOperations.TrailingZeroCount((ulong)value);

        public static long Log2(long value) =>
            value >= 0 ? BitOperations.Log2((ulong)value) : throw new ArgumentOutOfRangeException(nameof(value));

        public TypeCode GetTypeCode() => TypeCode.Int64;

        public static ValueTuple<long, long> DivRem(long left, long right) =>
            ValueTuple.Create(left / right, left % right);

        public static long RotateLeft(long value, int rotateAmount) =>
            (long)BitOperations.RotateLeft((ulong)value, rotateAmount);

        public static long RotateRight(long value, int rotateAmount) => RotateLeft(value, -rotateAmount);

        bool IConvertible.ToBoolean(IFormatProvider provider) => Convert.ToBoolean(this);
        char IConvertible.ToChar(IFormatProvider provider) => Convert.ToChar(this);
        sbyte IConvertible.ToSByte(IFormatProvider provider) => Convert.ToSByte(this);
        byte IConvertible.ToByte(IFormatProvider provider) => Convert.ToByte(this);
        short IConvertible.ToInt16(IFormatProvider provider) => Convert.ToInt16(this);
        ushort IConvertible.ToUInt16(IFormatProvider provider) => Convert.ToUInt16(this);
        int IConvertible.ToInt32(IFormatProvider provider) => Convert.ToInt32(this);
        uint IConvertible.ToUInt32(IFormatProvider provider) => Convert.ToUInt32(this);
        long IConvertible.ToInt64(IFormatProvider provider) => this;
        ulong IConvertible.ToUInt64(IFormatProvider provider) => Convert.ToUInt64(this);
        float IConvertible.ToSingle(IFormatProvider provider) => Convert.ToSingle(this);
        double IConvertible.ToDouble(IFormatProvider provider) => Convert.ToDouble(this);
        decimal IConvertible.ToDecimal(IFormatProvider provider) => Convert.ToDecimal(this);
        DateTime IConvertible.ToDateTime(IFormatProvider provider) => Convert.ToDateTime(this);
        object IConvertible.ToType(Type type, IFormatProvider provider) => Convert.ToType(this, type, provider);
    }
}
