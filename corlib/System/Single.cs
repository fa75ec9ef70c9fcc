using System.Globalization;
using System.Text;

namespace System
{
    [Serializable]
    public struct Single : IComparable, IConvertible, ISpanFormattable, IComparable<float>, IEquatable<float>
    {
        public const float MaxValue = 3.40282347E+38f;
        public const float MinValue = -MaxValue;
        public const float Epsilon = 1.401298E-45f;
        public const float PositiveInfinity = 1.0f / 0.0f;
        public const float NegativeInfinity = -1.0f / 0.0f;
        public const float NaN = 0.0f / 0.0f;
        public const float Pi = MathF.PI;
        public const float E = MathF.E;
        public const float Tau = MathF.Tau;
        private const float SmallestNormal = 1.17549435E-38f;

        private readonly float _value;

        public static bool IsNaN(float d) => !(d >= NegativeInfinity);
        public static bool IsFinite(float d) => Math.Abs(d) <= MaxValue;
        public static bool IsInfinity(float d) => Math.Abs(d) == PositiveInfinity;
        public static bool IsPositiveInfinity(float d) => d == PositiveInfinity;
        public static bool IsNegativeInfinity(float d) => d == NegativeInfinity;
        public static bool IsNegative(float d) => BitConverter.SingleToInt32Bits(d) < 0;
        public static bool IsPositive(float value) => !IsNegative(value);
        public static bool IsRealNumber(float value) => !IsNaN(value);
        public static bool IsNormal(float d) => IsFinite(d) && Math.Abs(d) >= SmallestNormal;
        public static bool IsSubnormal(float d) => d != 0 && Math.Abs(d) < SmallestNormal;
        public static bool IsInteger(float value) => IsFinite(value) && value == MathF.Truncate(value);
        public static bool operator ==(float left, float right) => left == right;
        public static bool operator !=(float left, float right) => left != right;
        public static bool operator <(float left, float right) => left < right;
        public static bool operator <=(float left, float right) => left <= right;
        public static bool operator >(float left, float right) => left > right;
        public static bool operator >=(float left, float right) => left >= right;

        public int CompareTo(float value)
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

        public int CompareTo(object value) => value == null ? 1 : CompareTo(Throw.UnlessOfType<float>(value));
        public bool Equals(float obj) => _value == obj || (IsNaN(_value) && IsNaN(obj));
        public override bool Equals(object obj) => obj is float && Equals((float)obj);

        public override int GetHashCode() =>
            _value == 0 ? 0 : BitConverter.SingleToInt32Bits(IsNaN(_value) ? PositiveInfinity : _value).GetHashCode();

        public override string ToString() => ToString(null, null);
        public string ToString(string format) => ToString(format, null);
        public string ToString(IFormatProvider provider) => ToString(null, provider);

        public string ToString(string format, IFormatProvider provider) =>
            RealText.Format(_value, true, format, provider);

        public bool TryFormat(Span<char> destination, out int charsWritten, ReadOnlySpan<char> format =
            default(ReadOnlySpan<char>), IFormatProvider provider = null) =>
            ToString(format.ToString(), provider).TryCopyTo(destination, out charsWritten);
        public bool TryFormat(Span<byte> utf8Destination, out int bytesWritten,
            ReadOnlySpan<char> format = default(ReadOnlySpan<char>), IFormatProvider provider = null) =>
            Encoding.UTF8.TryGetBytes(ToString(format.ToString(), provider), utf8Destination, out bytesWritten);

        public static float Parse(string s) => Parse(s, NumberParser.RealStyle, null);
        public static float Parse(string s, NumberStyles style) => Parse(s, style, null);

        public static float Parse(string s, NumberStyles style, IFormatProvider provider) =>
            Parse(Throw.NotNull(s, nameof(s)).AsSpan(), style, provider);

        public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out float result) =>
            TryParse(s.AsSpan(), style, provider, out result);

        public static float Parse(string s, IFormatProvider provider) => Parse(s, NumberParser.RealStyle, provider);

        public static bool TryParse(string s, out float result) =>
            TryParse(s, NumberParser.RealStyle, null, out result);

        public static bool TryParse(string s, IFormatProvider provider, out float result) =>
            TryParse(s, NumberParser.RealStyle, provider, out result);

        public static float Parse(ReadOnlySpan<char> s, IFormatProvider provider) =>
            Parse(s, NumberParser.RealStyle, provider);

        public static bool TryParse(ReadOnlySpan<char> s, out float result) =>
            TryParse(s, NumberParser.RealStyle, null, out result);

        public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out float result) =>
            TryParse(s, NumberParser.RealStyle, provider, out result);

        public static float Parse(ReadOnlySpan<char> s, NumberStyles style = NumberParser.RealStyle,
            IFormatProvider provider = null) => TryParse(s, style, provider, out float result) ? result
            : throw NumberParser.BadFormat(s);

        public static bool TryParse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider,
            out float result)
        {
            bool isValid = RealText.TryParse(s, style, provider, true, out double value);
            result = (float)value;
            return isValid;
        }

        public static float Parse(ReadOnlySpan<byte> utf8Text, NumberStyles style = NumberParser.RealStyle,
            IFormatProvider provider = null) => Parse(Encoding.UTF8.GetString(utf8Text), style, provider);
        public static float Parse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider) =>
            Parse(utf8Text, NumberParser.RealStyle, provider);
        public static bool TryParse(ReadOnlySpan<byte> utf8Text, out float result) =>
            TryParse(utf8Text, null, out result);
        public static bool TryParse(ReadOnlySpan<byte> utf8Text, IFormatProvider provider, out float result) =>
            TryParse(utf8Text, NumberParser.RealStyle, provider, out result);
        public static bool TryParse(ReadOnlySpan<byte> utf8Text, NumberStyles style, IFormatProvider provider,
            out float result) => TryParse(Encoding.UTF8.GetString(utf8Text), style, provider, out result);

        public static float Abs(float x) => MathF.Abs(x);
        public static float Sqrt(float x) => MathF.Sqrt(x);
        public static float Floor(float x) => MathF.Floor(x);
        public static float Ceiling(float x) => MathF.Ceiling(x);
        public static float Truncate(float x) => MathF.Truncate(x);
        public static float Round(float x) => MathF.Round(x);
        public static float Sin(float x) => MathF.Sin(x);
        public static float Cos(float x) => MathF.Cos(x);
        public static float Tan(float x) => MathF.Tan(x);
        public static float Exp(float x) => MathF.Exp(x);
        public static float Log(float x) => MathF.Log(x);
        public static float Log2(float x) => MathF.Log2(x);
        public static float Log10(float x) => MathF.Log10(x);
        public static float Min(float x, float y) => MathF.Min(x, y);
        public static float Max(float x, float y) => MathF.Max(x, y);
        public static float MinNumber(float x, float y) => IsNaN(x) ? y : IsNaN(y) ? x : Min(x, y);
        public static float MaxNumber(float x, float y) => IsNaN(x) ? y : IsNaN(y) ? x : Max(x, y);
        public static float MinMagnitude(float x, float y) => (float)Math.MinMagnitude(x, y);
        public static float MaxMagnitude(float x, float y) => (float)Math.MaxMagnitude(x, y);
        public static float Pow(float x, float y) => MathF.Pow(x, y);
        public static float Atan2(float x, float y) => MathF.Atan2(x, y);
        public static float CopySign(float x, float y) => MathF.CopySign(x, y);
        public static float Round(float x, int digits) => MathF.Round(x, digits);
        public static float Clamp(float value, float min, float max) => Min(Max(Math.Clamp(value, min, max), min), max);

        public TypeCode GetTypeCode() => TypeCode.Single;

        public static float Acos(float x) => MathF.Acos(x);
        public static float Acosh(float x) => MathF.Acosh(x);
        public static float Asin(float x) => MathF.Asin(x);
        public static float Asinh(float x) => MathF.Asinh(x);
        public static float Atan(float x) => MathF.Atan(x);
        public static float Atanh(float x) => MathF.Atanh(x);
        public static float Cbrt(float x) => MathF.Cbrt(x);
        public static float Cosh(float x) => MathF.Cosh(x);
        public static float Sinh(float x) => MathF.Sinh(x);
        public static float Tanh(float x) => MathF.Tanh(x);
        public static float BitDecrement(float x) => MathF.BitDecrement(x);
        public static float BitIncrement(float x) => MathF.BitIncrement(x);
        public static float Log(float x, float newBase) => MathF.Log(x, newBase);
        public static float Exp2(float x) => Pow(2, x);
        public static float Exp10(float x) => Pow(10, x);

        public static float FusedMultiplyAdd(float left, float right, float addend) =>
            MathF.FusedMultiplyAdd(left, right, addend);

        public static float Ieee754Remainder(float left, float right) => MathF.IEEERemainder(left, right);
        public static float ScaleB(float x, int n) => MathF.ScaleB(x, n);
        public static int ILogB(float x) => Math.ILogB(x);
        public static int Sign(float value) => Math.Sign(value);
        public static float Round(float x, MidpointRounding mode) => MathF.Round(x, mode);
        public static float Round(float x, int digits, MidpointRounding mode) => MathF.Round(x, digits, mode);
        public static ValueTuple<float, float> SinCos(float x) => ValueTuple.Create(Sin(x), Cos(x));
        public static float DegreesToRadians(float degrees) => degrees * MathF.PI / 180;
        public static float RadiansToDegrees(float radians) => radians * 180 / MathF.PI;

        public static float Lerp(float value1, float value2, float amount) =>
            FusedMultiplyAdd(value1, 1 - amount, value2 * amount);

        public static bool IsEvenInteger(float value) => value % 2 == 0;
        public static bool IsOddInteger(float value) => Abs(value % 2) == 1;
        public static float Hypot(float x, float y) => (float)Math.Hypotenuse(x, y);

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
        float IConvertible.ToSingle(IFormatProvider provider) => this;
        double IConvertible.ToDouble(IFormatProvider provider) => Convert.ToDouble(this);
        decimal IConvertible.ToDecimal(IFormatProvider provider) => Convert.ToDecimal(this);
        DateTime IConvertible.ToDateTime(IFormatProvider provider) => Convert.ToDateTime(this);
        object IConvertible.ToType(Type type, IFormatProvider provider) => Convert.ToType(this, type, provider);
    }
}
