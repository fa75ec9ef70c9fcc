using System.Globalization;
using System.Numerics;
using System.Text;

namespace System
{
    [Serializable]
    public struct Byte : IComparable, IConvertible, ISpanFormattable, IComparable<byte>, IEquatable<byte>
    {
        public const byte MinValue = 0;
        public const byte MaxValue = 255;

        private readonly byte _value;

        public int CompareTo(byte value) => _value - value;
        public int CompareTo(object value) => value == null ? 1 : CompareTo(Throw.UnlessOfType<byte>(value));
        public bool Equals(byte obj) => _value == obj;
        public override bool Equals(object obj) => obj is byte && _value == (byte)obj;
        public override int GetHashCode() => _value;

        public override string ToString() => IntegerText.ToDecimal((ulong)_value);
        public string ToString(string format) => ToString(format, null);
        public string ToString(IFormatProvider provider) => ToString(null, provider);

        public string ToString(string format, IFormatProvider provider) =>
            IntegerText.Format(_value, false, 8, format, provider);

        public bool TryFormat(Span<char> destination, out int charsWritten,
            ReadOnlySpan<char> format = default(ReadOnlySpan<char>), IFormatProvider provider = null) =>
            ToString(format.ToString(), provider).TryCopyTo(destination, out charsWritten);
        public bool TryFormat(Span<byte> utf8Destination, out int bytesWritten,
            ReadOnlySpan<char> format = default(ReadOnlySpan<char>), IFormatProvider provider = null) =>
            Encoding.UTF8.TryGetBytes(ToString(format.ToString(), provider), utf8Destination, out bytesWritten);

        public static byte Parse(string s) => Parse(s, NumberStyles.Integer, null);
        public static byte Parse(string s, NumberStyles style) => Parse(s, style, null);

        public static byte Parse(string s, NumberStyles style, IFormatProvider provider) =>
            Parse(Throw.NotNull(s, nameof(s)).AsSpan(), style, provider);

        public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out byte result) =>
            TryParse(s.AsSpan(), style, provider, out result);

        public static byte Parse(string s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
        public static bool TryParse(string s, out byte result) => TryParse(s, NumberStyles.Integer, null, out result);

        public static bool TryParse(string s, IFormatProvider provider, out byte result) =>
            TryParse(s, NumberStyles.Integer, provider, out result);

        public static byte Parse(ReadOnlySpan<char> s, IFormatProvider provider) =>
            Parse(s, NumberStyles.Integer, provider);

        public static bool TryParse(ReadOnlySpan<char> s, out byte result) =>
            TryParse(s, NumberStyles.Integer, null, out result);

        public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out byte result) =>
            TryParse(s, NumberStyles.Integer, provider, out result);

        public static byte Parse(ReadOnlySpan<char> s, NumberStyles style = NumberStyles.Integer,
            IFormatProvider provider = null) =>
            (byte)NumberParser.ParseInteger(s, style, provider, 8, false, "Byte");

        public static bool TryParse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider,
            out byte result)
        {
            ParseStatus status = NumberParser.TryParseInteger(s, style, provider, 8, false, out ulong bits);
            result = (byte)bits;
            return status == ParseStatus.Done;
        }

        public static byte Parse(ReadOnlySpan<byte> utf8Text, NumberStyles style = NumberStyles.Integer,
            IFormatProvider provider = null) => Parse(Encoding.UTF8.GetString(utf8Text), style, provider);
        public static byte Parse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider) =>
            Parse(utf8Text, NumberStyles.Integer, provider);
        public static bool TryParse(ReadOnlySpan<byte> utf8Text, out byte result) =>
            TryParse(utf8Text, null, out result);
        public static bool TryParse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider, out byte result) =>
            TryParse(utf8Text, NumberStyles.Integer, provider, out result);
        public static bool TryParse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider,
            out byte result) => TryParse(Encoding.UTF8.GetString(utf8Text), style, provider, out result);

        public static byte Min(byte x, byte y) => Math.Min(x, y);
        public static byte Max(byte x, byte y) => Math.Max(x, y);
        public static byte Clamp(byte value, byte min, byte max) => Math.Clamp(value, min, max);
        public static bool IsEvenInteger(byte value) => (value & 1) == 0;
        public static bool IsOddInteger(byte value) => (value & 1) != 0;
        public static bool IsPow2(byte value) => value > 0 && (value & (value - 1)) == 0;
        public static byte PopCount(byte value) => (byte)BitOperations.PopCount((uint)value);
        public static byte LeadingZeroCount(byte value) => (byte)(BitOperations.LeadingZeroCount((uint)value) - 24);
        public static byte TrailingZeroCount(byte value) => (byte)BitOperations.TrailingZeroCount(value | 1 << 8);
        public static byte Log2(byte value) => (byte)BitOperations.Log2((uint)value);
        public static byte RotateLeft(byte value, int rotateAmount) =>
            (byte)(value << (rotateAmount & 7) | value >> (-rotateAmount & 7));
        public static byte RotateRight(byte value, int rotateAmount) => RotateLeft(value, -rotateAmount);

        public TypeCode GetTypeCode() => TypeCode.Byte;
        bool IConvertible.ToBoolean(IFormatProvider provider) => Convert.ToBoolean(this);
        char IConvertible.ToChar(IFormatProvider provider) => Convert.ToChar(this);
        sbyte IConvertible.ToSByte(IFormatProvider provider) => Convert.ToSByte(this);
        byte IConvertible.ToByte(IFormatProvider provider) => this;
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
