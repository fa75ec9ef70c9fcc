using System.Runtime.CompilerServices;

namespace System
{
    public static class Math
    {
        public const double E = 2.7182818284590452354;
        public const double PI = 3.14159265358979323846;
        public const double Tau = 6.283185307179586476925;

        [Intrinsic]
        public static extern double Sqrt(double x);

        [Intrinsic]
        public static extern double Abs(double x);

        [Intrinsic]
        public static extern double Floor(double x);

        [Intrinsic]
        public static extern double Ceiling(double x);

        [Intrinsic]
        public static extern double Truncate(double x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Sin(double x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Cos(double x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Tan(double x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Asin(double x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Acos(double x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Atan(double x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Sinh(double x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Cosh(double x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Tanh(double x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Asinh(double x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Acosh(double x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Atanh(double x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Exp(double x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Log(double x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Log2(double x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Log10(double x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Cbrt(double x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Round(double x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Atan2(double y, double x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double Pow(double x, double y);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double FusedMultiplyAdd(double x, double y, double z);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double IEEERemainder(double x, double y);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern double ScaleB(double x, int n);

        [Intrinsic]
        public static extern float Abs(float value);

        [Intrinsic]
        internal static extern ulong MultiplyHigh(ulong a, ulong b);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern int Exponent(double x);

        public static int ILogB(double x) => x == 0 ? int.MinValue : double.IsFinite(x) ? Exponent(x) : int.MaxValue;
        public static ValueTuple<double, double> SinCos(double x) => ValueTuple.Create(Sin(x), Cos(x));

        public static double Log(double a, double newBase) => newBase == 1 ||
            (a != 1 && (newBase == 0 || newBase == double.PositiveInfinity)) ? double.NaN : Log(a) / Log(newBase);

        public static double CopySign(double x, double y) => double.IsNegative(y) ? -Abs(x) : Abs(x);
        public static double BitDecrement(double x) => -BitIncrement(-x);

        public static double BitIncrement(double x) => !(x < double.PositiveInfinity) ? x : x == 0 ? double.Epsilon
            : BitConverter.Int64BitsToDouble(BitConverter.DoubleToInt64Bits(x) + (x > 0 ? 1 : -1));

        public static double Round(double value, int digits) => Round(value, digits, MidpointRounding.ToEven);

        public static double Round(double value, int digits, MidpointRounding mode)
        {
            if ((uint)digits > 15)
            {
                Throw.OutOfRange(nameof(digits));
            }
            double scale = Pow(10, digits);
            return Abs(value) < 1e16 ? Round(value * scale, mode) / scale : value;
        }

        public static double Round(double value, MidpointRounding mode)
        {
            switch (mode)
            {
                case MidpointRounding.ToEven:
                    return Round(value);
                case MidpointRounding.AwayFromZero:
                    return Abs(value - Truncate(value)) >= 0.5 ? Truncate(value) + CopySign(1, value)
                        : Truncate(value);
                case MidpointRounding.ToZero:
                    return Truncate(value);
                case MidpointRounding.ToNegativeInfinity:
                    return Floor(value);
                case MidpointRounding.ToPositiveInfinity:
                    return Ceiling(value);
                default:
                    throw BadRounding(mode);
            }
        }

        public static decimal Abs(decimal d) => decimal.Abs(d);
        public static decimal Floor(decimal d) => decimal.Floor(d);
        public static decimal Ceiling(decimal d) => decimal.Ceiling(d);
        public static decimal Truncate(decimal d) => decimal.Truncate(d);
        public static decimal Round(decimal d) => decimal.Round(d);
        public static decimal Round(decimal d, int decimals) => decimal.Round(d, decimals);
        public static decimal Round(decimal d, MidpointRounding mode) => decimal.Round(d, mode);

        public static decimal Round(decimal d, int decimals, MidpointRounding mode) =>
            decimal.Round(d, decimals, mode);

        public static int Sign(decimal value) => decimal.Sign(value);

        public static sbyte Min(sbyte val1, sbyte val2) => val1 <= val2 ? val1 : val2;
        public static sbyte Max(sbyte val1, sbyte val2) => val1 >= val2 ? val1 : val2;
        public static int Sign(sbyte value) => value < 0 ? -1 : value > 0 ? 1 : 0;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static sbyte Abs(sbyte value)
        {
            if (value == sbyte.MinValue)
            {
                FailAbs();
            }
            return value < 0 ? (sbyte)-value : value;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static sbyte Clamp(sbyte value, sbyte min, sbyte max)
        {
            if (min > max)
            {
                FailClamp(min, max);
            }
            return value < min ? min : value > max ? max : value;
        }

        public static byte Min(byte val1, byte val2) => val1 <= val2 ? val1 : val2;
        public static byte Max(byte val1, byte val2) => val1 >= val2 ? val1 : val2;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static byte Clamp(byte value, byte min, byte max)
        {
            if (min > max)
            {
                FailClamp(min, max);
            }
            return value < min ? min : value > max ? max : value;
        }

        public static short Min(short val1, short val2) => val1 <= val2 ? val1 : val2;
        public static short Max(short val1, short val2) => val1 >= val2 ? val1 : val2;
        public static int Sign(short value) => value < 0 ? -1 : value > 0 ? 1 : 0;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static short Abs(short value)
        {
            if (value == short.MinValue)
            {
                FailAbs();
            }
            return value < 0 ? (short)-value : value;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static short Clamp(short value, short min, short max)
        {
            if (min > max)
            {
                FailClamp(min, max);
            }
            return value < min ? min : value > max ? max : value;
        }

        public static ushort Min(ushort val1, ushort val2) => val1 <= val2 ? val1 : val2;
        public static ushort Max(ushort val1, ushort val2) => val1 >= val2 ? val1 : val2;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static ushort Clamp(ushort value, ushort min, ushort max)
        {
            if (min > max)
            {
                FailClamp(min, max);
            }
            return value < min ? min : value > max ? max : value;
        }

        public static int Min(int val1, int val2) => val1 <= val2 ? val1 : val2;
        public static int Max(int val1, int val2) => val1 >= val2 ? val1 : val2;
        public static int Sign(int value) => value < 0 ? -1 : value > 0 ? 1 : 0;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static int Abs(int value)
        {
            if (value == int.MinValue)
            {
                FailAbs();
            }
            return value < 0 ? -value : value;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static int Clamp(int value, int min, int max)
        {
            if (min > max)
            {
                FailClamp(min, max);
            }
            return value < min ? min : value > max ? max : value;
        }

        public static uint Min(uint val1, uint val2) => val1 <= val2 ? val1 : val2;
        public static uint Max(uint val1, uint val2) => val1 >= val2 ? val1 : val2;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static uint Clamp(uint value, uint min, uint max)
        {
            if (min > max)
            {
                FailClamp(min, max);
            }
            return value < min ? min : value > max ? max : value;
        }

        public static long Min(long val1, long val2) => val1 <= val2 ? val1 : val2;
        public static long Max(long val1, long val2) => val1 >= val2 ? val1 : val2;
        public static int Sign(long value) => value < 0 ? -1 : value > 0 ? 1 : 0;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static long Abs(long value)
        {
            if (value == long.MinValue)
            {
                FailAbs();
            }
            return value < 0 ? -value : value;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static long Clamp(long value, long min, long max)
        {
            if (min > max)
            {
                FailClamp(min, max);
            }
            return value < min ? min : value > max ? max : value;
        }

        public static ulong Min(ulong val1, ulong val2) => val1 <= val2 ? val1 : val2;
        public static ulong Max(ulong val1, ulong val2) => val1 >= val2 ? val1 : val2;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static ulong Clamp(ulong value, ulong min, ulong max)
        {
            if (min > max)
            {
                FailClamp(min, max);
            }
            return value < min ? min : value > max ? max : value;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static float Min(float val1, float val2) => val1 < val2 ? val1 : val1 > val2 ? val2 : val1 == val2
            ? (float.IsNegative(val1) ? val1 : val2) : float.NaN;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static float Max(float val1, float val2) => val1 > val2 ? val1 : val1 < val2 ? val2 : val1 == val2
            ? (float.IsNegative(val1) ? val2 : val1) : float.NaN;

        public static int Sign(float value) => value < 0 ? -1 : value > 0 ? 1 : value == 0 ? 0 : FailSign();

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static float Clamp(float value, float min, float max)
        {
            if (min > max)
            {
                FailClamp(min, max);
            }
            return value < min ? min : value > max ? max : value;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static double Min(double val1, double val2) => val1 < val2 ? val1 : val1 > val2 ? val2 : val1 == val2
            ? (double.IsNegative(val1) ? val1 : val2) : double.NaN;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static double Max(double val1, double val2) => val1 > val2 ? val1 : val1 < val2 ? val2 : val1 == val2
            ? (double.IsNegative(val1) ? val2 : val1) : double.NaN;

        public static int Sign(double value) => value < 0 ? -1 : value > 0 ? 1 : value == 0 ? 0 : FailSign();

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static double Clamp(double value, double min, double max)
        {
            if (min > max)
            {
                FailClamp(min, max);
            }
            return value < min ? min : value > max ? max : value;
        }

        public static decimal Min(decimal val1, decimal val2) => val1 < val2 ? val1 : val2;
        public static decimal Max(decimal val1, decimal val2) => val1 >= val2 ? val1 : val2;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static decimal Clamp(decimal value, decimal min, decimal max)
        {
            if (min > max)
            {
                FailClamp(min, max);
            }
            return value < min ? min : value > max ? max : value;
        }

        public static int DivRem(int a, int b, out int result)
        {
            int quotient = a / b;
            result = a - quotient * b;
            return quotient;
        }

        public static long DivRem(long a, long b, out long result)
        {
            long quotient = a / b;
            result = a - quotient * b;
            return quotient;
        }

        public static ValueTuple<int, int> DivRem(int left, int right) =>
            ValueTuple.Create(left / right, left % right);

        public static ValueTuple<uint, uint> DivRem(uint left, uint right) =>
            ValueTuple.Create(left / right, left % right);

        public static ValueTuple<long, long> DivRem(long left, long right) =>
            ValueTuple.Create(left / right, left % right);

        public static ValueTuple<ulong, ulong> DivRem(ulong left, ulong right) =>
            ValueTuple.Create(left / right, left % right);

        public static long BigMul(int a, int b) => (long)a * b;
        public static ulong BigMul(uint a, uint b) => (ulong)a * b;

        public static ulong BigMul(ulong a, ulong b, out ulong low)
        {
            low = a * b;
            return MultiplyHigh(a, b);
        }

        public static long BigMul(long a, long b, out long low)
        {
            low = a * b;
            return (long)MultiplyHigh((ulong)a, (ulong)b) - (a < 0 ? b : 0) - (b < 0 ? a : 0);
        }

        public static IntPtr Min(IntPtr val1, IntPtr val2) => (IntPtr)Min((long)val1, (long)val2);
        public static IntPtr Max(IntPtr val1, IntPtr val2) => (IntPtr)Max((long)val1, (long)val2);

        public static IntPtr Clamp(IntPtr value, IntPtr min, IntPtr max) =>
            (IntPtr)Clamp((long)value, (long)min, (long)max);

        public static UIntPtr Min(UIntPtr val1, UIntPtr val2) => (UIntPtr)Min((ulong)val1, (ulong)val2);
        public static UIntPtr Max(UIntPtr val1, UIntPtr val2) => (UIntPtr)Max((ulong)val1, (ulong)val2);

        public static UIntPtr Clamp(UIntPtr value, UIntPtr min, UIntPtr max) =>
            (UIntPtr)Clamp((ulong)value, (ulong)min, (ulong)max);

        public static IntPtr Abs(IntPtr value) => (IntPtr)Abs((long)value);
        public static int Sign(IntPtr value) => Sign((long)value);
        public static double MaxMagnitude(double x, double y) => Abs(x) > Abs(y) ? x : Abs(x) < Abs(y) ? y : Max(x, y);
        public static double MinMagnitude(double x, double y) => Abs(x) < Abs(y) ? x : Abs(x) > Abs(y) ? y : Min(x, y);

        internal static Exception BadRounding(MidpointRounding mode) =>
            new ArgumentException("The number '" + mode + "' is not a MidpointRounding.",
            nameof(mode));

        private static void FailAbs() =>
            throw new OverflowException("The type's most negative value has no positive counterpart.");

        private static int FailSign() =>
            throw new ArithmeticException("NaN has no sign.");

        private static void FailClamp<T>(T min, T max) =>
            throw new ArgumentException("'" + min + "', the minimum, is above the maximum, " + max + ".");

        [MethodImpl(MethodImplOptions.InternalCall)]
        internal static extern double Hypotenuse(double x, double y);
    }
}
