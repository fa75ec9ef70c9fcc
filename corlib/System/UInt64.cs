using System.Globalization;
using System.Numerics;
using System.Text;

namespace System
{
    [Serializable]
    public struct UInt64 : IComparable, IConvertible, ISpanFormattable, IComparable<ulong>, IEquatable<ulong>
    {
        public const ulong MinValue = 0;
        public const ulong MaxValue = 18446744073709551615;

        private readonly ulong _value;

        public int CompareTo(ulong value) => _value < value ? -1 : _value > value ? 1 : 0;
        public int CompareTo(object value) => value == null ? 1 : CompareTo(Throw.UnlessOfType<ulong>(value));
        public bool Equals(ulong obj) => _value == obj;
        public override bool Equals(object obj) => obj is ulong && _value == (ulong)obj;
        public override int GetHashCode() => (int)_value ^ (int)(_value >> 32);

        public override string ToString() => IntegerText.ToDecimal(_value);
        public string ToString(string format) => ToString(format, null);
        public string ToString(IFormatProvider provider) => ToString(null, provider);

        public string ToString(string format, IFormatProvider provider) =>
            IntegerText.Format(_value, false, 64, format, provider);

        public bool TryFormat(Span<char> destination, out int charsWritten,
            ReadOnlySpan<char> format = default(ReadOnlySpan<char>), IFormatProvider provider = null) =>
            ToString(format.ToString(), provider).TryCopyTo(destination, out charsWritten);
        public bool TryFormat(Span<byte> utf8Destination, out int bytesWritten,
            ReadOnlySpan<char> format = default(ReadOnlySpan<char>), IFormatProvider provider = null) =>
            Encoding.UTF8.TryGetBytes(ToString(format.ToString(), provider), utf8Destination, out bytesWritten);

        public static ulong Parse(string s) => Parse(s, NumberStyles.Integer, null);
        public static ulong Parse(string s, NumberStyles style) => Parse(s, style, null);

        public static ulong Parse(string s, NumberStyles style, IFormatProvider provider) =>
            Parse(Throw.NotNull(s, nameof(s)).AsSpan(), style, provider);

        public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out ulong result) =>
            TryParse(s.AsSpan(), style, provider, out result);

        public static ulong Parse(string s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
        public static bool TryParse(string s, out ulong result) => TryParse(s, NumberStyles.Integer, null, out result);

        public static bool TryParse(string s, IFormatProvider provider, out ulong result) =>
            TryParse(s, NumberStyles.Integer, provider, out result);

        public static ulong Parse(ReadOnlySpan<char> s, IFormatProvider provider) =>
            Parse(s, NumberStyles.Integer, provider);

        public static bool TryParse(ReadOnlySpan<char> s, out ulong result) =>
            TryParse(s, NumberStyles.Integer, null, out result);

        public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out ulong result) =>
            TryParse(s, NumberStyles.Integer, provider, out result);

        public static ulong Parse(ReadOnlySpan<char> s, NumberStyles style = NumberStyles.Integer,
            IFormatProvider provider = null) =>
            (ulong)NumberParser.ParseInteger(s, style, provider, 64, false, "UInt64");

        public static bool TryParse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider,
            out ulong result)
        {
            ParseStatus status = NumberParser.TryParseInteger(s, style, provider, 64, false, out ulong bits);
            result = (ulong)bits;
            return status == ParseStatus.Done;
        }

        public static ulong Parse(ReadOnlySpan<byte> utf8Text, NumberStyles style = NumberStyles.Integer,
            IFormatProvider provider = null) => Parse(Encoding.UTF8.GetString(utf8Text), style, provider);
        public static ulong Parse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider) =>
            Parse(utf8Text, NumberStyles.Integer, provider);
        public static bool TryParse(ReadOnlySpan<byte> utf8Text, out ulong result) =>
            TryParse(utf8Text, null, out result);
        public static bool TryParse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider, out ulong result) =>
            TryParse(utf8Text, NumberStyles.Integer, provider, out result);
        public static bool TryParse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider,
            out ulong result) => TryParse(Encoding.UTF8.GetString(utf8Text), style, provider, out result);

        public static ulong Min(ulong x, ulong y) => Math.Min(x, y);
        public static ulong Max(ulong x, ulong y) => Math.Max(x, y);
        public static ulong Clamp(ulong value, ulong min, ulong max) => Math.Clamp(value, min, max);
        public static bool IsEvenInteger(ulong value) => (value & 1) == 0;
        public static bool IsOddInteger(ulong value) => (value & 1) != 0;
        public static bool IsPow2(ulong value) => value > 0 && (value & (value - 1)) == 0;
        public static ulong PopCount(ulong value) => (ulong)BitOperations.PopCount(value);
        public static ulong LeadingZeroCount(ulong value) => (ulong)BitOperations.LeadingZeroCount(value);
        public static ulong TrailingZeroCount(ulong value) => (ulong)BitOperations.TrailingZeroCount(value);
        public static ulong Log2(ulong value) => (ulong)BitOperations.Log2(value);

        public TypeCode GetTypeCode() => TypeCode.UInt64;

        public static ValueTuple<ulong, ulong> DivRem(ulong left, ulong right) =>
            ValueTuple.Create(left / right, left % right);

        public static ulong RotateLeft(ulong value, int rotateAmount) =>
            (ulong)BitOperations.RotateLeft((ulong)value, rotateAmount);

        public static ulong RotateRight(ulong value, int rotateAmount) => RotateLeft(value, -rotateAmount);

        bool IConvertible.ToBoolean(IFormatProvider provider) => Convert.ToBoolean(this);
        char IConvertible.ToChar(IFormatProvider provider) => Convert.ToChar(this);
        sbyte IConvertible.ToSByte(IFormatProvider provider) => Convert.ToSByte(this);
        byte IConvertible.ToByte(IFormatProvider provider) => Convert.ToByte(this);
        short IConvertible.ToInt16(IFormatProvider provider) => Convert.ToInt16(this);
        ushort IConvertible.ToUInt16(IFormatProvider provider) => Convert.ToUInt16(this);
        int IConvertible.ToInt32(IFormatProvider provider) => Convert.ToInt32(this);
        uint IConvertible.ToUInt32(IFormatProvider provider) => Convert.ToUInt32(this);
        long IConvertible.ToInt64(IFormatProvider provider) => Convert.ToInt64(this);
        ulong IConvertible.ToUInt64(IFormatProvider provider) => this;
        float IConvertible.ToSingle(IFormatProvider provider) => Convert.ToSingle(this);
        double IConvertible.ToDouble(IFormatProvider provider) => Convert.ToDouble(this);
        decimal IConvertible.ToDecimal(IFormatProvider provider) => Convert.ToDecimal(this);
        DateTime IConvertible.ToDateTime(IFormatProvider provider) => Convert.ToDateTime(this);
        object IConvertible.ToType(Type type, IFormatProvider provider) => Convert.ToType(this, type, provider);
    }
}
