using System.Globalization;
using System.Text;

namespace System
{
    [Serializable]
    public struct Double : IComparable, IConvertible, ISpanFormattable, IComparable<double>, IEquatable<double>
    {
        public const double MaxValue = 1.7976931348623157E+308;
        public const double MinValue = -MaxValue;
        public const double Epsilon = 4.9406564584124654E-324;
        public const double PositiveInfinity = 1.0 / 0.0;
        public const double NegativeInfinity = -1.0 / 0.0;
        public const double NaN = 0.0 / 0.0;
        public const double Pi = Math.PI;
        public const double E = Math.E;
        public const double Tau = Math.Tau;
        private const double SmallestNormal = 2.2250738585072014E-308;

        private readonly double _value;

        public static bool IsNaN(double d) => !(d >= NegativeInfinity);
        public static bool IsFinite(double d) => Math.Abs(d) <= MaxValue;
        public static bool IsInfinity(double d) => Math.Abs(d) == PositiveInfinity;
        public static bool IsPositiveInfinity(double d) => d == PositiveInfinity;
        public static bool IsNegativeInfinity(double d) => d == NegativeInfinity;
        public static bool IsNegative(double d) => BitConverter.DoubleToInt64Bits(d) < 0;
        public static bool IsPositive(double value) => !IsNegative(value);
        public static bool IsRealNumber(double value) => !IsNaN(value);
        public static bool IsNormal(double d) => IsFinite(d) && Math.Abs(d) >= SmallestNormal;
        public static bool IsSubnormal(double d) => d != 0 && Math.Abs(d) < SmallestNormal;
        public static bool IsInteger(double value) => IsFinite(value) && value == Math.Truncate(value);
        public static bool operator ==(double left, double right) => left == right;
        public static bool operator !=(double left, double right) => left != right;
        public static bool operator <(double left, double right) => left < right;
        public static bool operator <=(double left, double right) => left <= right;
        public static bool operator >(double left, double right) => left > right;
        public static bool operator >=(double left, double right) => left >= right;

        public int CompareTo(double value)
        {
            if (_value < value)
            {
                return -1;
            }
            if (_value > value)
            {
                return 1;
            }
            return _value == value ? 0 : (IsNaN(value) ? 1 : 0) - (IsNaN(_value) ? 1 : 0);
        }

        public int CompareTo(object value) => value == null ? 1 : CompareTo(Throw.UnlessOfType<double>(value));
        public bool Equals(double obj) => _value == obj || (IsNaN(_value) && IsNaN(obj));
        public override bool Equals(object obj) => obj is double && Equals((double)obj);

        public override int GetHashCode() =>
            _value == 0 ? 0 : BitConverter.DoubleToInt64Bits(IsNaN(_value) ? PositiveInfinity : _value).GetHashCode();

        public override string ToString() => ToString(null, null);
        public string ToString(string format) => ToString(format, null);
        public string ToString(IFormatProvider provider) => ToString(null, provider);

        public string ToString(string format, IFormatProvider provider) =>
            RealText.Format(_value, false, format, provider);

        public bool TryFormat(Span<char> destination, out int charsWritten, ReadOnlySpan<char> format =
            default(ReadOnlySpan<char>), IFormatProvider provider = null) =>
            ToString(format.ToString(), provider).TryCopyTo(destination, out charsWritten);
        public bool TryFormat(Span<byte> utf8Destination, out int bytesWritten,
            ReadOnlySpan<char> format = default(ReadOnlySpan<char>), IFormatProvider provider = null) =>
            Encoding.UTF8.TryGetBytes(ToString(format.ToString(), provider), utf8Destination, out bytesWritten);

        public static double Parse(string s) => Parse(s, NumberParser.RealStyle, null);
        public static double Parse(string s, NumberStyles style) => Parse(s, style, null);

        public static double Parse(string s, NumberStyles style, IFormatProvider provider) =>
            Parse(Throw.NotNull(s, nameof(s)).AsSpan(), style, provider);

        public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out double result) =>
            TryParse(s.AsSpan(), style, provider, out result);

        public static double Parse(string s, IFormatProvider provider) => Parse(s, NumberParser.RealStyle, provider);

        public static bool TryParse(string s, out double result) =>
            TryParse(s, NumberParser.RealStyle, null, out result);

        public static bool TryParse(string s, IFormatProvider provider, out double result) =>
            TryParse(s, NumberParser.RealStyle, provider, out result);

        public static double Parse(ReadOnlySpan<char> s, IFormatProvider provider) =>
            Parse(s, NumberParser.RealStyle, provider);

        public static bool TryParse(ReadOnlySpan<char> s, out double result) =>
            TryParse(s, NumberParser.RealStyle, null, out result);

        public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out double result) =>
            TryParse(s, NumberParser.RealStyle, provider, out result);

        public static double Parse(ReadOnlySpan<char> s, NumberStyles style = NumberParser.RealStyle,
            IFormatProvider provider = null) => TryParse(s, style, provider, out double result) ? result
            : throw NumberParser.BadFormat(s);

        public static bool TryParse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider,
            out double result)
        {
            return RealText.TryParse(s, style, provider, false, out result);
        }

        public static double Parse(ReadOnlySpan<byte> utf8Text, NumberStyles style = NumberParser.RealStyle,
            IFormatProvider provider = null) => Parse(Encoding.UTF8.GetString(utf8Text), style, provider);
        public static double Parse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider) =>
            Parse(utf8Text, NumberParser.RealStyle, provider);
        public static bool TryParse(ReadOnlySpan<byte> utf8Text, out double result) =>
            TryParse(utf8Text, null, out result);
        public static bool TryParse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider, out double result) =>
            TryParse(utf8Text, NumberParser.RealStyle, provider, out result);
        public static bool TryParse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider,
            out double result) => TryParse(Encoding.UTF8.GetString(utf8Text), style, provider, out result);

        public static double Abs(double x) => Math.Abs(x);
        public static double Sqrt(double x) => Math.Sqrt(x);
        public static double Floor(double x) => Math.Floor(x);
        public static double Ceiling(double x) => Math.Ceiling(x);
        public static double Truncate(double x) => Math.Truncate(x);
        public static double Round(double x) => Math.Round(x);
        public static double Sin(double x) => Math.Sin(x);
        public static double Cos(double x) => Math.Cos(x);
        public static double Tan(double x) => Math.Tan(x);
        public static double Exp(double x) => Math.Exp(x);
        public static double Log(double x) => Math.Log(x);
        public static double Log2(double x) => Math.Log2(x);
        public static double Log10(double x) => Math.Log10(x);
        public static double Min(double x, double y) => Math.Min(x, y);
        public static double Max(double x, double y) => Math.Max(x, y);
        public static double MinNumber(double x, double y) => IsNaN(x) ? y : IsNaN(y) ? x : Min(x, y);
        public static double MaxNumber(double x, double y) => IsNaN(x) ? y : IsNaN(y) ? x : Max(x, y);
        public static double MinMagnitude(double x, double y) => Math.MinMagnitude(x, y);
        public static double MaxMagnitude(double x, double y) => Math.MaxMagnitude(x, y);
        public static double Pow(double x, double y) => Math.Pow(x, y);
        public static double Atan2(double x, double y) => Math.Atan2(x, y);
        public static double CopySign(double x, double y) => Math.CopySign(x, y);
        public static double Round(double x, int digits) => Math.Round(x, digits);

        public static double Clamp(double value, double min, double max) =>
            Min(Max(Math.Clamp(value, min, max), min), max);

        public TypeCode GetTypeCode() => TypeCode.Double;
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
        double IConvertible.ToDouble(IFormatProvider provider) => this;
        decimal IConvertible.ToDecimal(IFormatProvider provider) => Convert.ToDecimal(this);
        DateTime IConvertible.ToDateTime(IFormatProvider provider) => Convert.ToDateTime(this);
        object IConvertible.ToType(Type type, IFormatProvider provider) => Convert.ToType(this, type, provider);

        public static bool IsPow2(double value) =>
            value > 0 && IsFinite(value) && value == Math.ScaleB(1, Math.ILogB(value));

        public static double Acos(double x) => Math.Acos(x);
        public static double Acosh(double x) => Math.Acosh(x);
        public static double Asin(double x) => Math.Asin(x);
        public static double Asinh(double x) => Math.Asinh(x);
        public static double Atan(double x) => Math.Atan(x);
        public static double Atanh(double x) => Math.Atanh(x);
        public static double Cbrt(double x) => Math.Cbrt(x);
        public static double Cosh(double x) => Math.Cosh(x);
        public static double Sinh(double x) => Math.Sinh(x);
        public static double Tanh(double x) => Math.Tanh(x);
        public static double BitDecrement(double x) => Math.BitDecrement(x);
        public static double BitIncrement(double x) => Math.BitIncrement(x);
        public static double Log(double x, double newBase) => Math.Log(x, newBase);
        public static double Exp2(double x) => Pow(2, x);
        public static double Exp10(double x) => Pow(10, x);

        public static double FusedMultiplyAdd(double left, double right, double addend) =>
            Math.FusedMultiplyAdd(left, right, addend);

        public static double Ieee754Remainder(double left, double right) => Math.IEEERemainder(left, right);
        public static double ScaleB(double x, int n) => Math.ScaleB(x, n);
        public static int ILogB(double x) => Math.ILogB(x);
        public static int Sign(double value) => Math.Sign(value);
        public static double Round(double x, MidpointRounding mode) => Math.Round(x, mode);
        public static double Round(double x, int digits, MidpointRounding mode) => Math.Round(x, digits, mode);
        public static ValueTuple<double, double> SinCos(double x) => ValueTuple.Create(Sin(x), Cos(x));
        public static double DegreesToRadians(double degrees) => degrees * Math.PI / 180;
        public static double RadiansToDegrees(double radians) => radians * 180 / Math.PI;

        public static double Lerp(double value1, double value2, double amount) =>
            FusedMultiplyAdd(value1, 1 - amount, value2 * amount);

        public static bool IsEvenInteger(double value) => value % 2 == 0;
        public static bool IsOddInteger(double value) => Abs(value % 2) == 1;
        public static double Hypot(double x, double y) => (double)Math.Hypotenuse(x, y);
    }
}
