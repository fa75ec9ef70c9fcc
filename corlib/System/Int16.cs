using System.Globalization;
using System.Text;

namespace System
{
    [Serializable]
    public struct Int16 : IComparable, IConvertible, ISpanFormattable, IComparable<short>, IEquatable<short>
    {
        public const short MinValue = -32768;
        public const short MaxValue = 32767;

        private readonly short _value;

        public int CompareTo(short value) => _value - value;
        public int CompareTo(object value) => value == null ? 1 : CompareTo(Throw.UnlessOfType<short>(value));
        public bool Equals(short obj) => _value == obj;
        public override bool Equals(object obj) => obj is short && _value == (short)obj;
        public override int GetHashCode() => _value;

        public override string ToString() => IntegerText.ToDecimal(_value);
        public string ToString(string format) => ToString(format, null);
        public string ToString(IFormatProvider provider) => ToString(null, provider);

        public string ToString(string format, IFormatProvider provider) =>
            IntegerText.Format((ulong)_value, _value < 0, 16, format, provider);

        public bool TryFormat(Span<char> destination, out int charsWritten,
            ReadOnlySpan<char> format = default(ReadOnlySpan<char>), IFormatProvider provider = null) =>
            ToString(format.ToString(), provider).TryCopyTo(destination, out charsWritten);
        public bool TryFormat(Span<byte> utf8Destination, out int bytesWritten,
            ReadOnlySpan<char> format = default(ReadOnlySpan<char>), IFormatProvider provider = null) =>
            Encoding.UTF8.TryGetBytes(ToString(format.ToString(), provider), utf8Destination, out bytesWritten);

        public static short Parse(string s) => Parse(s, NumberStyles.Integer, null);
        public static short Parse(string s, NumberStyles style) => Parse(s, style, null);

        public static short Parse(string s, NumberStyles style, IFormatProvider provider) =>
            Parse(Throw.NotNull(s, nameof(s)).AsSpan(), style, provider);

        public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out short result) =>
            TryParse(s.AsSpan(), style, provider, out result);

        public static short Parse(string s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
        public static bool TryParse(string s, out short result) => TryParse(s, NumberStyles.Integer, null, out result);

        public static bool TryParse(string s, IFormatProvider provider, out short result) =>
            TryParse(s, NumberStyles.Integer, provider, out result);

        public static short Parse(ReadOnlySpan<char> s, IFormatProvider provider) =>
            Parse(s, NumberStyles.Integer, provider);

        public static bool TryParse(ReadOnlySpan<char> s, out short result) =>
            TryParse(s, NumberStyles.Integer, null, out result);

        public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out short result) =>
            TryParse(s, NumberStyles.Integer, provider, out result);

        public static short Parse(ReadOnlySpan<char> s, NumberStyles style = NumberStyles.Integer,
            IFormatProvider provider = null) =>
            (short)NumberParser.ParseInteger(s, style, provider, 16, true, "Int16");

        public static bool TryParse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider,
            out short result)
        {
            ParseStatus status = NumberParser.TryParseInteger(s, style, provider, 16, true, out ulong bits);
            result = (short)bits;
            return status == ParseStatus.Done;
        }

        public static short Parse(ReadOnlySpan<byte> utf8Text, NumberStyles style = NumberStyles.Integer,
            IFormatProvider provider = null) => Parse(Encoding.UTF8.GetString(utf8Text), style, provider);
        public static short Parse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider) =>
            Parse(utf8Text, NumberStyles.Integer, provider);
        public static bool TryParse(ReadOnlySpan<byte> utf8Text, out short result) =>
            TryParse(utf8Text, null, out result);
        public static bool TryParse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider, out short result) =>
            TryParse(utf8Text, NumberStyles.Integer, provider, out result);
        public static bool TryParse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider,
            out short result) => TryParse(Encoding.UTF8.GetString(utf8Text), style, provider, out result);

        public static short Min(short x, short y) => Math.Min(x, y);
        public static short Max(short x, short y) => Math.Max(x, y);
        public static short Clamp(short value, short min, short max) => Math.Clamp(value, min, max);
        public static bool IsEvenInteger(short value) => (value & 1) == 0;
        public static bool IsOddInteger(short value) => (value & 1) != 0;
        public static bool IsPow2(short value) => value > 0 && (value & (value - 1)) == 0;
        public static short Abs(short value) => Math.Abs(value);
        public static int Sign(short value) => Math.Sign(value);
        public static bool IsNegative(short value) => value < 0;
        public static bool IsPositive(short value) => value >= 0;

        public TypeCode GetTypeCode() => TypeCode.Int16;
        bool IConvertible.ToBoolean(IFormatProvider provider) => Convert.ToBoolean(this);
        char IConvertible.ToChar(IFormatProvider provider) => Convert.ToChar(this);
        sbyte IConvertible.ToSByte(IFormatProvider provider) => Convert.ToSByte(this);
        byte IConvertible.ToByte(IFormatProvider provider) => Convert.ToByte(this);
        short IConvertible.ToInt16(IFormatProvider provider) => this;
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
