using System.Globalization;
using System.Numerics;

namespace System
{
    public partial struct Decimal : IComparable, IConvertible, ISpanFormattable, IComparable<decimal>,
        IEquatable<decimal>
    {
        public const decimal Zero = 0m;
        public const decimal One = 1m;
        public const decimal MinusOne = -1m;
        public const decimal MaxValue = 79228162514264337593543950335m;
        public const decimal MinValue = -79228162514264337593543950335m;
        private const int ScaleLimit = 28;

        private readonly int _flags; // The sign in bit 31, and the scale from bit 16.
        private readonly uint _high;
        private readonly ulong _low;

        public Decimal(int value) : this((long)value) { }
        public Decimal(uint value) : this((ulong)value) { }
        public Decimal(long value) : this(new Wide((ulong)(value < 0 ? -value : value), 0), 0, value < 0) { }
        public Decimal(ulong value) : this(new Wide(value, 0), 0, false) { }
        public Decimal(float value) => this = FromReal(value, 7);
        public Decimal(double value) => this = FromReal(value, 15);

        public Decimal(int lo, int mid, int hi, bool isNegative, byte scale)
            : this(new Wide((uint)lo | ((ulong)(uint)mid << 32), (uint)hi), scale, isNegative)
        {
            if (scale > ScaleLimit)
            {
                Throw.OutOfRange(nameof(scale));
            }
        }

        public Decimal(int[] bits)
        {
            if (Throw.NotNull(bits, nameof(bits)).Length != 4 || (bits[3] & 0x7F00FFFF) != 0 ||
                (byte)(bits[3] >> 16) > ScaleLimit)
            {
                Throw.Argument("Decimal constructor requires an array of four valid decimal bytes.");
            }
            this = new decimal(bits[0], bits[1], bits[2], bits[3] < 0, (byte)(bits[3] >> 16));
        }

        private Decimal(Wide coefficient, int scale, bool isNegative)
        {
            _flags = (scale << 16) | (isNegative ? int.MinValue : 0);
            _high = (uint)coefficient.Middle;
            _low = coefficient.Low;
        }

        public byte Scale => (byte)(_flags >> 16);
        private bool HasSign => _flags < 0;
        private Wide Coefficient => new Wide(_low, _high);

        public static int[] GetBits(decimal d) => new[] { (int)d._low, (int)(d._low >> 32), (int)d._high, d._flags };
        public static implicit operator decimal(sbyte value) => new decimal((long)value);

        public static explicit operator sbyte(decimal value) =>
            (sbyte)value.ToInteger(1UL + sbyte.MaxValue, (ulong)sbyte.MaxValue, "a signed byte");

        public static implicit operator decimal(byte value) => new decimal((ulong)value);

        public static explicit operator byte(decimal value) =>
            (byte)value.ToInteger(0, (ulong)byte.MaxValue, "an unsigned byte");

        public static implicit operator decimal(short value) => new decimal((long)value);

        public static explicit operator short(decimal value) =>
            (short)value.ToInteger(1UL + short.MaxValue, (ulong)short.MaxValue, "an Int16");

        public static implicit operator decimal(ushort value) => new decimal((ulong)value);

        public static explicit operator ushort(decimal value) =>
            (ushort)value.ToInteger(0, (ulong)ushort.MaxValue, "a UInt16");

        public static implicit operator decimal(int value) => new decimal((long)value);

        public static explicit operator int(decimal value) =>
            (int)value.ToInteger(1UL + int.MaxValue, (ulong)int.MaxValue, "an Int32");

        public static implicit operator decimal(uint value) => new decimal((ulong)value);

        public static explicit operator uint(decimal value) =>
            (uint)value.ToInteger(0, (ulong)uint.MaxValue, "a UInt32");

        public static implicit operator decimal(long value) => new decimal((long)value);

        public static explicit operator long(decimal value) =>
            (long)value.ToInteger(1UL + long.MaxValue, (ulong)long.MaxValue, "an Int64");

        public static implicit operator decimal(ulong value) => new decimal((ulong)value);
        public static explicit operator ulong(decimal value) => value.ToInteger(0, (ulong)ulong.MaxValue, "a UInt64");
        public static implicit operator decimal(char value) => new decimal((ulong)value);

        public static explicit operator char(decimal value) =>
            (char)value.ToInteger(0, (ulong)char.MaxValue, "a character");

        public static explicit operator decimal(float value) => new decimal(value);
        public static explicit operator decimal(double value) => new decimal(value);
        public static explicit operator float(decimal value) => (float)(double)value;

        public static explicit operator double(decimal value)
        {
            double magnitude = (value._low + value._high * 18446744073709551616.0) / Math.Pow(10, value.Scale);
            return value.HasSign ? -magnitude : magnitude;
        }

        public static sbyte ToSByte(decimal value) => (sbyte)value;
        public static byte ToByte(decimal value) => (byte)value;
        public static short ToInt16(decimal value) => (short)value;
        public static ushort ToUInt16(decimal value) => (ushort)value;
        public static int ToInt32(decimal value) => (int)value;
        public static uint ToUInt32(decimal value) => (uint)value;
        public static long ToInt64(decimal value) => (long)value;
        public static ulong ToUInt64(decimal value) => (ulong)value;
        public static float ToSingle(decimal value) => (float)value;
        public static double ToDouble(decimal value) => (double)value;
        public static bool operator ==(decimal d1, decimal d2) => Compare(d1, d2) == 0;
        public static bool operator !=(decimal d1, decimal d2) => Compare(d1, d2) != 0;
        public static bool operator <(decimal d1, decimal d2) => Compare(d1, d2) < 0;
        public static bool operator <=(decimal d1, decimal d2) => Compare(d1, d2) <= 0;
        public static bool operator >(decimal d1, decimal d2) => Compare(d1, d2) > 0;
        public static bool operator >=(decimal d1, decimal d2) => Compare(d1, d2) >= 0;
        public static bool Equals(decimal d1, decimal d2) => Compare(d1, d2) == 0;
        public bool Equals(decimal value) => Compare(this, value) == 0;
        public override bool Equals(object value) => value is decimal && Equals((decimal)value);
        public int CompareTo(decimal value) => Compare(this, value);
        public int CompareTo(object value) => value == null ? 1 : CompareTo(Throw.UnlessOfType<decimal>(value));
        public override int GetHashCode() => WithoutEndingZeros(Coefficient, Scale, false)._low.GetHashCode();
        public override string ToString() => ToString(null, null);
        public string ToString(string format) => ToString(format, null);
        public string ToString(IFormatProvider provider) => ToString(null, provider);

        public string ToString(string format, IFormatProvider provider)
        {
            // The general format shows the scale, which no other does.
            char kind = char.ToUpperInvariant(NumberFormatter.ReadFormat(format, out int precision));
            bool showsScale = (kind == 'G' || kind == 'R') && precision < 0;
            return NumberFormatter.Format(new DigitString(Coefficient.ToString(), Scale, HasSign), showsScale
                ? "F" + Scale.ToString() : format, ScaleLimit + 1, provider);
        }

        public bool TryFormat(Span<char> destination, out int charsWritten,
            ReadOnlySpan<char> format = default(ReadOnlySpan<char>), IFormatProvider provider = null) =>
            ToString(format.ToString(), provider).TryCopyTo(destination, out charsWritten);

        public static decimal Parse(string s, IFormatProvider provider) => Parse(s, NumberStyles.Number, provider);
        public static bool TryParse(string s, out decimal result) => TryParse(s, null, out result);

        public static bool TryParse(string s, IFormatProvider provider, out decimal result) =>
            TryParse(s, NumberStyles.Number, provider, out result);

        public static decimal Parse(ReadOnlySpan<char> s, IFormatProvider provider) =>
            Parse(s, NumberStyles.Number, provider);

        public static bool TryParse(ReadOnlySpan<char> s, out decimal result) => TryParse(s, null, out result);

        public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out decimal result) =>
            TryParse(s, NumberStyles.Number, provider, out result);

        public static decimal Parse(string s) => Parse(s, NumberStyles.Number, null);
        public static decimal Parse(string s, NumberStyles style) => Parse(s, style, null);

        public static decimal Parse(string s, NumberStyles style, IFormatProvider provider) =>
            Parse(Throw.NotNull(s, nameof(s)).AsSpan(), style, provider);

        public static decimal Parse(ReadOnlySpan<char> s, NumberStyles style = NumberStyles.Number,
            IFormatProvider provider = null)
        {
            DigitString number = NumberParser.Read(s, style, NumberFormatInfo.GetInstance(provider))
                ?? throw NumberParser.BadFormat(s);
            return TryFromDigits(number, out decimal result) ? result : throw Overflow();
        }

        public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out decimal result) =>
            TryParse(s.AsSpan(), style, provider, out result);

        public static bool TryParse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider,
            out decimal result)
        {
            DigitString number = NumberParser.Read(s, style, NumberFormatInfo.GetInstance(provider));
            result = default(decimal);
            return number != null && TryFromDigits(number, out result);
        }

        public TypeCode GetTypeCode() => TypeCode.Decimal;
        bool IConvertible.ToBoolean(IFormatProvider provider) => Convert.ToBoolean(this);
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
        decimal IConvertible.ToDecimal(IFormatProvider provider) => this;
        DateTime IConvertible.ToDateTime(IFormatProvider provider) => Convert.ToDateTime(this);
        object IConvertible.ToType(Type type, IFormatProvider provider) => Convert.ToType(this, type, provider);

        private static Exception Overflow() => Throw.Overflow("a Decimal");

        private ulong ToInteger(ulong negativeLimit, ulong positiveLimit, string typeName)
        {
            decimal whole = Truncate(this);
            if (whole._high != 0 || whole._low > (HasSign ? negativeLimit : positiveLimit))
            {
                throw Throw.Overflow(typeName);
            }
            return HasSign ? 0 - whole._low : whole._low;
        }

        private static decimal FromReal(double value, int digits)
        {
            if (!double.IsFinite(value) || !TryFromDigits(RealText.ToDigits(value, digits), out decimal result))
            {
                throw Overflow();
            }
            return result.Coefficient.IsZero ? default(decimal)
                : WithoutEndingZeros(result.Coefficient, result.Scale, result.HasSign);
        }

        private static bool TryFromDigits(DigitString number, out decimal result)
        {
            const int UsefulDigits = 40;
            result = default(decimal);
            if (number.Count != 0 && number.Point > ScaleLimit + 1)
            {
                return false;
            }
            int count = number.Count == 0 ? 0 : Math.Max(Math.Min(number.Count, UsefulDigits), number.Point);
            int scale = Math.Clamp(count - number.Point, 0, ScaleLimit + UsefulDigits + 1);
            var coefficient = default(Wide);
            for (int i = 0; i < count; i++)
            {
                coefficient = coefficient * 10 + (uint)(number[i] - '0');
            }
            number.Trim();
            return TryFit(coefficient, scale, number.IsNegative, number.Count > count, out result);
        }
    }
}
