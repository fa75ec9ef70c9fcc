using System.Globalization;
using System.Numerics;
using System.Text;

namespace System
{
    [Serializable]
    public struct UInt32 : IComparable, IConvertible, ISpanFormattable, IComparable<uint>, IEquatable<uint>
    {
        public const uint MinValue = 0;
        public const uint MaxValue = 4294967295;

        private readonly uint _value;

        public int CompareTo(uint value) => _value < value ? -1 : _value > value ? 1 : 0;
        public int CompareTo(object value) => value == null ? 1 : CompareTo(Throw.UnlessOfType<uint>(value));
        public bool Equals(uint obj) => _value == obj;
        public override bool Equals(object obj) => obj is uint && _value == (uint)obj;
        public override int GetHashCode() => (int)_value;

        public override string ToString() => IntegerText.ToDecimal((ulong)_value);
        public string ToString(string format) => ToString(format, null);
        public string ToString(IFormatProvider provider) => ToString(null, provider);

        public string ToString(string format, IFormatProvider provider) =>
            IntegerText.Format(_value, false, 32, format, provider);

        public bool TryFormat(Span<char> destination, out int charsWritten,
            ReadOnlySpan<char> format = default(ReadOnlySpan<char>), IFormatProvider provider = null) =>
            ToString(format.ToString(), provider).TryCopyTo(destination, out charsWritten);
        public bool TryFormat(Span<byte> utf8Destination, out int bytesWritten,
            ReadOnlySpan<char> format = default(ReadOnlySpan<char>), IFormatProvider provider = null) =>
            Encoding.UTF8.TryGetBytes(ToString(format.ToString(), provider), utf8Destination, out bytesWritten);

        public static uint Parse(string s) => Parse(s, NumberStyles.Integer, null);
        public static uint Parse(string s, NumberStyles style) => Parse(s, style, null);

        public static uint Parse(string s, NumberStyles style, IFormatProvider provider) =>
            Parse(Throw.NotNull(s, nameof(s)).AsSpan(), style, provider);

        public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out uint result) =>
            TryParse(s.AsSpan(), style, provider, out result);

        public static uint Parse(string s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
        public static bool TryParse(string s, out uint result) => TryParse(s, NumberStyles.Integer, null, out result);

        public static bool TryParse(string s, IFormatProvider provider, out uint result) =>
            TryParse(s, NumberStyles.Integer, provider, out result);

        public static uint Parse(ReadOnlySpan<char> s, IFormatProvider provider) =>
            Parse(s, NumberStyles.Integer, provider);

        public static bool TryParse(ReadOnlySpan<char> s, out uint result) =>
            TryParse(s, NumberStyles.Integer, null, out result);

        public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out uint result) =>
            TryParse(s, NumberStyles.Integer, provider, out result);

        public static uint Parse(ReadOnlySpan<char> s, NumberStyles style = NumberStyles.Integer,
            IFormatProvider provider = null) =>
            (uint)NumberParser.ParseInteger(s, style, provider, 32, false, "UInt32");

        public static bool TryParse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider,
            out uint result)
        {
            ParseStatus status = NumberParser.TryParseInteger(s, style, provider, 32, false, out ulong bits);
            result = (uint)bits;
            return status == ParseStatus.Done;
        }

        public static uint Parse(ReadOnlySpan<byte> utf8Text, NumberStyles style = NumberStyles.Integer,
            IFormatProvider provider = null) => Parse(Encoding.UTF8.GetString(utf8Text), style, provider);
        public static uint Parse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider) =>
            Parse(utf8Text, NumberStyles.Integer, provider);
        public static bool TryParse(ReadOnlySpan<byte> utf8Text, out uint result) =>
            TryParse(utf8Text, null, out result);
        public static bool TryParse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider, out uint result) =>
            TryParse(utf8Text, NumberStyles.Integer, provider, out result);
        public static bool TryParse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider,
            out uint result) => TryParse(Encoding.UTF8.GetString(utf8Text), style, provider, out result);

        public static uint Min(uint x, uint y) => Math.Min(x, y);
        public static uint Max(uint x, uint y) => Math.Max(x, y);
        public static uint Clamp(uint value, uint min, uint max) => Math.Clamp(value, min, max);
        public static bool IsEvenInteger(uint value) => (value & 1) == 0;
        public static bool IsOddInteger(uint value) => (value & 1) != 0;
        public static bool IsPow2(uint value) => value > 0 && (value & (value - 1)) == 0;
        public static uint PopCount(uint value) => (uint)BitOperations.PopCount(value);
        public static uint LeadingZeroCount(uint value) => (uint)BitOperations.LeadingZeroCount(value);
        public static uint TrailingZeroCount(uint value) => (uint)BitOperations.TrailingZeroCount(value);
        public static uint Log2(uint value) => (uint)BitOperations.Log2(value);

        public TypeCode GetTypeCode() => TypeCode.UInt32;

        public static ValueTuple<uint, uint> DivRem(uint left, uint right) =>
            ValueTuple.Create(left / right, left % right);

        public static uint RotateLeft(uint value, int rotateAmount) =>
            (uint)BitOperations.RotateLeft((uint)value, rotateAmount);

        public static uint RotateRight(uint value, int rotateAmount) => RotateLeft(value, -rotateAmount);

        bool IConvertible.ToBoolean(IFormatProvider provider) => Convert.ToBoolean(this);
        char IConvertible.ToChar(IFormatProvider provider) => Convert.ToChar(this);
        sbyte IConvertible.ToSByte(IFormatProvider provider) => Convert.ToSByte(this);
        byte IConvertible.ToByte(IFormatProvider provider) => Convert.ToByte(this);
        short IConvertible.ToInt16(IFormatProvider provider) => Convert.ToInt16(this);
        ushort IConvertible.ToUInt16(IFormatProvider provider) => Convert.ToUInt16(this);
        int IConvertible.ToInt32(IFormatProvider provider) => Convert.ToInt32(this);
        uint IConvertible.ToUInt32(IFormatProvider provider) => this;
        long IConvertible.ToInt64(IFormatProvider provider) => Convert.ToInt64(this);
        ulong IConvertible.ToUInt64(IFormatProvider provider) => Convert.ToUInt64(this);
        float IConvertible.ToSingle(IFormatProvider provider) => Convert.ToSingle(this);
        double IConvertible.ToDouble(IFormatProvider provider) => Convert.ToDouble(this);
        decimal IConvertible.ToDecimal(IFormatProvider provider) => Convert.ToDecimal(this);
        DateTime IConvertible.ToDateTime(IFormatProvider provider) => Convert.ToDateTime(this);
        object IConvertible.ToType(Type type, IFormatProvider provider) => Convert.ToType(this, type, provider);
    }
}
