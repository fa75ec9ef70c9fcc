using System.Globalization;
using System.Numerics;
using System.Text;

namespace System
{
    [Serializable]
    public struct Int32 : IComparable, IConvertible, ISpanFormattable, IComparable<int>, IEquatable<int>
    {
        public const int MinValue = -2147483648;
        public const int MaxValue = 2147483647;

        private readonly int _value;

        public int CompareTo(int value) => _value < value ? -1 : _value > value ? 1 : 0;
        public int CompareTo(object value) => value == null ? 1 : CompareTo(Throw.UnlessOfType<int>(value));
        public bool Equals(int obj) => _value == obj;
        public override bool Equals(object obj) => obj is int && _value == (int)obj;
        public override int GetHashCode() => _value;

        public override string ToString() => IntegerText.ToDecimal(_value);
        public string ToString(string format) => ToString(format, null);
        public string ToString(IFormatProvider provider) => ToString(null, provider);

        public string ToString(string format, IFormatProvider provider) =>
            IntegerText.Format((ulong)_value, _value < 0, 32, format, provider);

        public bool TryFormat(Span<char> destination, out int charsWritten, ReadOnlySpan<char> format =
            default(ReadOnlySpan<char>), IFormatProvider provider = null) =>
            ToString(format.ToString(), provider).TryCopyTo(destination, out charsWritten);
        public bool TryFormat(Span<byte> utf8Destination, out int bytesWritten,
            ReadOnlySpan<char> format = default(ReadOnlySpan<char>), IFormatProvider provider = null) =>
            Encoding.UTF8.TryGetBytes(ToString(format.ToString(), provider), utf8Destination, out bytesWritten);

        public static int Parse(string s) => Parse(s, NumberStyles.Integer, null);
        public static int Parse(string s, NumberStyles style) => Parse(s, style, null);

        public static int Parse(string s, NumberStyles style, IFormatProvider provider) =>
            Parse(Throw.NotNull(s, nameof(s)).AsSpan(), style, provider);

        public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out int result) =>
            TryParse(s.AsSpan(), style, provider, out result);

        public static int Parse(string s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
        public static bool TryParse(string s, out int result) => TryParse(s, NumberStyles.Integer, null, out result);

        public static bool TryParse(string s, IFormatProvider provider, out int result) =>
            TryParse(s, NumberStyles.Integer, provider, out result);

        public static int Parse(ReadOnlySpan<char> s, IFormatProvider provider) =>
            Parse(s, NumberStyles.Integer, provider);

        public static bool TryParse(ReadOnlySpan<char> s, out int result) =>
            TryParse(s, NumberStyles.Integer, null, out result);

        public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out int result) =>
            TryParse(s, NumberStyles.Integer, provider, out result);

        public static int Parse(ReadOnlySpan<char> s, NumberStyles style = NumberStyles.Integer,
            IFormatProvider provider = null) =>
            (int)NumberParser.ParseInteger(s, style, provider, 32, true, "Int32");

        public static bool TryParse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider, out int result)
        {
            ParseStatus status = NumberParser.TryParseInteger(s, style, provider, 32, true, out ulong bits);
            result = (int)bits;
            return status == ParseStatus.Done;
        }

        public static int Parse(ReadOnlySpan<byte> utf8Text, NumberStyles style = NumberStyles.Integer,
            IFormatProvider provider = null) => Parse(Encoding.UTF8.GetString(utf8Text), style, provider);
        public static int Parse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider) =>
            Parse(utf8Text, NumberStyles.Integer, provider);
        public static bool TryParse(ReadOnlySpan<byte> utf8Text, out int result) =>
            TryParse(utf8Text, null, out result);
        public static bool TryParse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider, out int result) =>
            TryParse(utf8Text, NumberStyles.Integer, provider, out result);
        public static bool TryParse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider,
            out int result) => TryParse(Encoding.UTF8.GetString(utf8Text), style, provider, out result);

        public static int Min(int x, int y) => Math.Min(x, y);
        public static int Max(int x, int y) => Math.Max(x, y);
        public static int Clamp(int value, int min, int max) => Math.Clamp(value, min, max);
        public static bool IsEvenInteger(int value) => (value & 1) == 0;
        public static bool IsOddInteger(int value) => (value & 1) != 0;
        public static bool IsPow2(int value) => value > 0 && (value & (value - 1)) == 0;
        public static int Abs(int value) => Math.Abs(value);
        public static int Sign(int value) => Math.Sign(value);
        public static int CopySign(int value, int sign) => value < 0 == sign < 0 ? value : checked(-value);
        public static bool IsNegative(int value) => value < 0;
        public static bool IsPositive(int value) => value >= 0;
        public static int PopCount(int value) => BitOperations.PopCount((uint)value);
        public static int LeadingZeroCount(int value) => BitOperations.LeadingZeroCount((uint)value);
        public static int TrailingZeroCount(int value) => BitOperations.TrailingZeroCount((uint)value);

        public static int Log2(int value) =>
            value >= 0 ? BitOperations.Log2((uint)value) : throw new ArgumentOutOfRangeException(nameof(value));

        public TypeCode GetTypeCode() => TypeCode.Int32;

        public static ValueTuple<int, int> DivRem(int left, int right) => ValueTuple.Create(left / right, left % right);

        public static int RotateLeft(int value, int rotateAmount) =>
            (int)BitOperations.RotateLeft((uint)value, rotateAmount);

        public static int RotateRight(int value, int rotateAmount) => RotateLeft(value, -rotateAmount);

        bool IConvertible.ToBoolean(IFormatProvider provider) => Convert.ToBoolean(this);
        char IConvertible.ToChar(IFormatProvider provider) => Convert.ToChar(this);
        sbyte IConvertible.ToSByte(IFormatProvider provider) => Convert.ToSByte(this);
        byte IConvertible.ToByte(IFormatProvider provider) => Convert.ToByte(this);
        short IConvertible.ToInt16(IFormatProvider provider) => Convert.ToInt16(this);
        ushort IConvertible.ToUInt16(IFormatProvider provider) => Convert.ToUInt16(this);
        int IConvertible.ToInt32(IFormatProvider provider) => this;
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
