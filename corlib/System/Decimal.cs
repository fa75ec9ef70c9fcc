using System.Globalization;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Text;

namespace System
{
    [Serializable]
    public struct Decimal : IComparable, IConvertible, ISpanFormattable, IComparable<decimal>, IEquatable<decimal>
    {
        public const decimal Zero = 0m;
        public const decimal One = 1m;
        public const decimal MinusOne = -1m;
        public const decimal MaxValue = 79228162514264337593543950335m;
        public const decimal MinValue = -79228162514264337593543950335m;
        private const int ScaleLimit = 28;

        private readonly int _flags;

        // The sign in bit 31, and the scale from bit 16.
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
                Throw.Argument("The bits are not a decimal's: it has four integers, and a scale of at most 28.");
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
            (sbyte)value.ToInteger((ulong)sbyte.MaxValue + 1, (ulong)sbyte.MaxValue, "SByte");

        public static implicit operator decimal(byte value) => new decimal((ulong)value);

        public static explicit operator byte(decimal value) =>
            (byte)value.ToInteger(0, (ulong)byte.MaxValue, "Byte");

        public static implicit operator decimal(short value) => new decimal((long)value);

        public static explicit operator short(decimal value) =>
            (short)value.ToInteger((ulong)short.MaxValue + 1, (ulong)short.MaxValue, "Int16");

        public static implicit operator decimal(ushort value) => new decimal((ulong)value);

        public static explicit operator ushort(decimal value) =>
            (ushort)value.ToInteger(0, (ulong)ushort.MaxValue, "UInt16");

        public static implicit operator decimal(int value) => new decimal((long)value);

        public static explicit operator int(decimal value) =>
            (int)value.ToInteger(1UL + int.MaxValue, (ulong)int.MaxValue, "Int32");

        public static implicit operator decimal(uint value) => new decimal((ulong)value);

        public static explicit operator uint(decimal value) =>
            (uint)value.ToInteger(0, (ulong)uint.MaxValue, "UInt32");

        public static implicit operator decimal(long value) => new decimal((long)value);

        public static explicit operator long(decimal value) =>
            (long)value.ToInteger(1UL + long.MaxValue, (ulong)long.MaxValue, "Int64");

        public static implicit operator decimal(ulong value) => new decimal((ulong)value);
        public static explicit operator ulong(decimal value) => value.ToInteger(0, (ulong)ulong.MaxValue, "UInt64");
        public static implicit operator decimal(char value) => new decimal((ulong)value);

        public static explicit operator char(decimal value) =>
            (char)value.ToInteger(0, (ulong)char.MaxValue, "Char");

        public static explicit operator decimal(float value) => new decimal(value);
        public static explicit operator decimal(double value) => new decimal(value);
        public static explicit operator float(decimal value) => (float)(double)value;

        public static explicit operator double(decimal value)
        {
            double magnitude = (value._low + value._high * 18446744073709551616.0) / RealText.PowerOfTen(value.Scale);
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

        public bool TryFormat(Span<char> destination, out int charsWritten, ReadOnlySpan<char> format =
            default(ReadOnlySpan<char>), IFormatProvider provider = null) =>
            ToString(format.ToString(), provider).TryCopyTo(destination, out charsWritten);
        public bool TryFormat(Span<byte> utf8Destination, out int bytesWritten,
            ReadOnlySpan<char> format = default(ReadOnlySpan<char>), IFormatProvider provider = null) =>
            Encoding.UTF8.TryGetBytes(ToString(format.ToString(), provider), utf8Destination, out bytesWritten);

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
            DigitString number = NumberParser.Read(s, style, NumberFormatInfo.GetInstance(provider)) ??
                throw NumberParser.BadFormat(s);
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

        public static decimal Parse(ReadOnlySpan<byte> utf8Text, NumberStyles style = NumberStyles.Number,
            IFormatProvider provider = null) => Parse(Encoding.UTF8.GetString(utf8Text), style, provider);
        public static decimal Parse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider) =>
            Parse(utf8Text, NumberStyles.Number, provider);
        public static bool TryParse(ReadOnlySpan<byte> utf8Text, out decimal result) =>
            TryParse(utf8Text, null, out result);
        public static bool TryParse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider, out decimal result) =>
            TryParse(utf8Text, NumberStyles.Number, provider, out result);
        public static bool TryParse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider,
            out decimal result) => TryParse(Encoding.UTF8.GetString(utf8Text), style, provider, out result);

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

        private static Exception Overflow() => Throw.Overflow("Decimal");

        private ulong ToInteger(ulong negativeLimit, ulong positiveLimit, string typeName)
        {
            decimal whole = Truncate(this);
            if (whole._high != 0 || whole._low > (HasSign ? negativeLimit : positiveLimit))
            {
                throw Throw.Overflow(typeName);
            }
            return HasSign ? 0 - whole._low : whole._low;
        }

        /// <summary>As in .NET, the value is scaled in binary, so its last digit may differ from the printed
        /// one.</summary>
        private static decimal FromReal(double value, int digits)
        {
            const double Limit = 79228162514264337593543950336.0;
            const double Log10Of2 = 0.30102999566398120;
            double magnitude = Math.Abs(value) < Limit ? Math.Abs(value) : throw Overflow();
            if (magnitude < 1e-29)
            {
                return default(decimal);
            }
            int scale = Math.Min(digits - 1 - (int)Math.Floor((Math.ILogB(magnitude) + 1) * Log10Of2), ScaleLimit);
            magnitude = scale >= 0 ? magnitude * RealText.PowerOfTen(scale) : magnitude / RealText.PowerOfTen(-scale);
            if (magnitude < RealText.PowerOfTen(digits - 1) && scale < ScaleLimit)
            {
                magnitude *= 10;
                scale++;
            }
            var coefficient = (ulong)Math.Round(magnitude);
            for (int left = digits - 1; left > 0 && scale > 0 && coefficient % 10 == 0; left--, scale--)
            {
                coefficient /= 10;
            }
            return coefficient == 0 ? default(decimal) : Fit(new Wide(coefficient,
                0).TimesPowerOfTen(Math.Max(-scale, 0)), Math.Max(scale, 0), value < 0, false);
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

        public static decimal operator +(decimal d) => d;
        public static decimal operator -(decimal d) => Negate(d);
        public static decimal operator ++(decimal d) => Add(d, new decimal(1));
        public static decimal operator --(decimal d) => Add(d, new decimal(-1));
        public static decimal operator +(decimal d1, decimal d2) => Add(d1, d2);
        public static decimal operator -(decimal d1, decimal d2) => Subtract(d1, d2);
        public static decimal operator *(decimal d1, decimal d2) => Multiply(d1, d2);
        public static decimal operator /(decimal d1, decimal d2) => Divide(d1, d2);
        public static decimal operator %(decimal d1, decimal d2) => Remainder(d1, d2);
        public static decimal Negate(decimal d) => new decimal(d.Coefficient, d.Scale, !d.HasSign);
        public static decimal Abs(decimal value) => new decimal(value.Coefficient, value.Scale, false);
        public static int Sign(decimal d) => d.Coefficient.IsZero ? 0 : d.HasSign ? -1 : 1;
        public static decimal Min(decimal x, decimal y) => x < y ? x : y;
        public static decimal Max(decimal x, decimal y) => x >= y ? x : y;

        public static int Compare(decimal d1, decimal d2)
        {
            if (Sign(d1) != Sign(d2))
            {
                return Sign(d1).CompareTo(Sign(d2));
            }
            Align(d1, d2, out Wide a, out Wide b);
            return Wide.Compare(a, b) * Sign(d1);
        }

        public static decimal Subtract(decimal d1, decimal d2) => Add(d1, Negate(d2));

        public static decimal Add(decimal d1, decimal d2)
        {
            int scale = Align(d1, d2, out Wide a, out Wide b);
            if (d1.HasSign == d2.HasSign)
            {
                return Fit(a + b, scale, d1.HasSign, false);
            }
            return Wide.Compare(a, b) >= 0 ? Fit(a - b, scale, d1.HasSign, false)
                : Fit(b - a, scale, d2.HasSign, false);
        }

        public static decimal Multiply(decimal d1, decimal d2)
        {
            decimal product =
                Fit(d1.Coefficient * d2.Coefficient, d1.Scale + d2.Scale, d1.HasSign != d2.HasSign, false);

            // As in .NET, a product with zero keeps its scale only if both coefficients have at most 32 bits, and one
            // of those that is too small by more than 19 places loses it.
            bool isShort = (d1._high | d2._high) == 0 && (d1._low | d2._low) <= uint.MaxValue;
            bool isZero = isShort ? d1.Scale + d2.Scale > ScaleLimit + 19
                : d1.Coefficient.IsZero || d2.Coefficient.IsZero;
            return isZero ? default(decimal) : product;
        }

        public static decimal Divide(decimal d1, decimal d2)
        {
            Wide divisor = d2.Divisor();
            Wide quotient = d1.Coefficient;
            Wide remainder = quotient.DivideBy(divisor);
            int scale = d1.Scale - d2.Scale;
            bool isExact = remainder.IsZero;

            // Long division, to one digit more than can be kept.
            while (scale < 0 || (!remainder.IsZero && scale <= ScaleLimit && quotient.FitsDecimal))
            {
                int count = remainder.IsZero ? -scale
                    : Math.Min(ScaleLimit + 1 - scale, ScaleLimit + 2 - quotient.DigitCountEstimate);
                count = Math.Clamp(count, 1, Wide.LongestPower);
                Wide digits = remainder.TimesPowerOfTen(count);
                remainder = digits.DivideBy(divisor);
                quotient = quotient.TimesPowerOfTen(count) + digits;
                scale += count;
            }
            decimal result = Fit(quotient, scale, d1.HasSign != d2.HasSign, !remainder.IsZero);
            return isExact ? result : WithoutEndingZeros(result.Coefficient, result.Scale, result.HasSign);
        }

        public static decimal Remainder(decimal d1, decimal d2)
        {
            d2.Divisor();
            int scale = Align(d1, d2, out Wide a, out Wide b);
            return Wide.Compare(a, b) < 0 ? d1 : Fit(a.DivideBy(b), scale, d1.HasSign, false);
        }

        public static decimal Truncate(decimal d) => Round(d, 0, MidpointRounding.ToZero);
        public static decimal Floor(decimal d) => Round(d, 0, MidpointRounding.ToNegativeInfinity);
        public static decimal Ceiling(decimal d) => Round(d, 0, MidpointRounding.ToPositiveInfinity);
        public static decimal Round(decimal d) => Round(d, 0);
        public static decimal Round(decimal d, int decimals) => Round(d, decimals, MidpointRounding.ToEven);
        public static decimal Round(decimal d, MidpointRounding mode) => Round(d, 0, mode);

        public static decimal Round(decimal d, int decimals, MidpointRounding mode)
        {
            if ((uint)decimals > ScaleLimit)
            {
                Throw.OutOfRange(nameof(decimals));
            }
            Wide coefficient = d.Coefficient;
            bool hasMore = false;
            uint dropped = coefficient.DropDigits(d.Scale - decimals, ref hasMore);
            return new decimal(coefficient + (RoundsAway(mode, coefficient, dropped, hasMore, d.HasSign) ? 1UL : 0),
                Math.Min((int)d.Scale, decimals), d.HasSign);
        }

        public static decimal Clamp(decimal value, decimal min, decimal max) => Math.Clamp(value, min, max);
        public static bool IsInteger(decimal value) => value == Truncate(value);
        public static bool IsEvenInteger(decimal value) => value % 2 == 0;
        public static bool IsOddInteger(decimal value) => Abs(value % 2) == 1;
        public static decimal CopySign(decimal value, decimal sign) =>
            new decimal(value.Coefficient, value.Scale, sign.HasSign);
        public static bool IsNegative(decimal value) => value.HasSign;
        public static bool IsPositive(decimal value) => !value.HasSign;

        /// <summary>dropped is the first digit that was cut off, and hasMore says that a later one was not 0.</summary>
        private static bool RoundsAway(MidpointRounding mode, Wide kept, uint dropped, bool hasMore, bool isNegative)
        {
            switch (mode)
            {
                case MidpointRounding.ToEven:
                    return dropped > 5 || (dropped == 5 && (hasMore || (kept.Low & 1) != 0));
                case MidpointRounding.AwayFromZero:
                    return dropped >= 5;
                case MidpointRounding.ToZero:
                    return false;
                case MidpointRounding.ToNegativeInfinity:
                case MidpointRounding.ToPositiveInfinity:
                    return (dropped != 0 || hasMore) && isNegative == (mode == MidpointRounding.ToNegativeInfinity);
                default:
                    throw Math.BadRounding(mode);
            }
        }

        private Wide Divisor() => Coefficient.IsZero ? throw new DivideByZeroException() : Coefficient;

        private static int Align(decimal d1, decimal d2, out Wide a, out Wide b)
        {
            int scale = Math.Max(d1.Scale, d2.Scale);
            a = d1.Coefficient.TimesPowerOfTen(scale - d1.Scale);
            b = d2.Coefficient.TimesPowerOfTen(scale - d2.Scale);
            return scale;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static decimal Fit(Wide coefficient, int scale, bool isNegative, bool hasMore) => scale <= ScaleLimit &&
            coefficient.FitsDecimal ? new decimal(coefficient, scale, isNegative)
            : TryFit(coefficient, scale, isNegative, hasMore, out decimal result) ? result : throw Overflow();

        /// <summary>Drops as few decimals as will make the number fit, rounding half to even.</summary>
        private static bool TryFit(Wide coefficient, int scale, bool isNegative, bool hasMore, out decimal result)
        {
            Wide rounded = coefficient;
            uint dropped = 0;
            while (scale > ScaleLimit || (scale > 0 && !rounded.FitsDecimal))
            {
                int count = Math.Clamp(Math.Max(scale, coefficient.DigitCountEstimate - 1) - ScaleLimit, 1, scale);
                hasMore |= dropped != 0;
                dropped = coefficient.DropDigits(count, ref hasMore);
                scale -= count;
                rounded = coefficient + (RoundsAway(MidpointRounding.ToEven, coefficient, dropped, hasMore, false) ? 1UL
                    : 0);
            }
            result = rounded.FitsDecimal ? new decimal(rounded, scale, isNegative) : default(decimal);
            return rounded.FitsDecimal;
        }

        private static decimal WithoutEndingZeros(Wide coefficient, int scale, bool isNegative)
        {
            for (int count = 8; count > 0; count /= 2)
            {
                for (Wide shorter = coefficient; scale >= count && (shorter.Low & ((1UL << count) - 1)) == 0 &&
                    shorter.DivideBy((uint)Wide.PowerOfTen(count)) == 0; scale -= count)
                {
                    coefficient = shorter;
                }
            }
            return new decimal(coefficient, scale, isNegative);
        }
    }
}
