using System.Runtime.CompilerServices;

namespace System
{
    public static class MathF
    {
        public const float E = 2.7182818284590452354f;
        public const float PI = 3.14159265358979323846f;
        public const float Tau = 6.283185307179586476925f;

        [Intrinsic]
        public static extern float Sqrt(float x);

        [Intrinsic]
        public static extern float Abs(float x);

        [Intrinsic]
        public static extern float Floor(float x);

        [Intrinsic]
        public static extern float Ceiling(float x);

        [Intrinsic]
        public static extern float Truncate(float x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern float Sin(float x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern float Cos(float x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern float Tan(float x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern float Asin(float x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern float Acos(float x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern float Atan(float x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern float Sinh(float x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern float Cosh(float x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern float Tanh(float x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern float Asinh(float x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern float Acosh(float x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern float Atanh(float x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern float Exp(float x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern float Log(float x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern float Log2(float x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern float Log10(float x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern float Cbrt(float x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern float Round(float x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern float Atan2(float y, float x);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern float Pow(float x, float y);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern float FusedMultiplyAdd(float x, float y, float z);

        public static float IEEERemainder(float x, float y) => (float)Math.IEEERemainder(x, y);
        public static float ScaleB(float x, int n) => (float)Math.ScaleB(x, n);
        public static int ILogB(float x) => Math.ILogB(x);
        public static float Min(float x, float y) => Math.Min(x, y);
        public static float Max(float x, float y) => Math.Max(x, y);
        public static int Sign(float x) => Math.Sign(x);
        public static ValueTuple<float, float> SinCos(float x) => ValueTuple.Create(Sin(x), Cos(x));

        public static float Log(float a, float newBase) => newBase == 1 ||
            (a != 1 && (newBase == 0 || newBase == float.PositiveInfinity)) ? float.NaN : Log(a) / Log(newBase);

        public static float CopySign(float x, float y) => float.IsNegative(y) ? -Abs(x) : Abs(x);
        public static float BitDecrement(float x) => -BitIncrement(-x);

        public static float BitIncrement(float x) => !(x < float.PositiveInfinity) ? x : x == 0 ? float.Epsilon
            : BitConverter.Int32BitsToSingle(BitConverter.SingleToInt32Bits(x) + (x > 0 ? 1 : -1));

        public static float Round(float value, int digits) => Round(value, digits, MidpointRounding.ToEven);

        public static float Round(float value, int digits, MidpointRounding mode)
        {
            if ((uint)digits > 6)
            {
                Throw.OutOfRange(nameof(digits));
            }
            float scale = Pow(10, digits);
            return Abs(value) < 1e8f ? Round(value * scale, mode) / scale : value;
        }

        public static float Round(float value, MidpointRounding mode)
        {
            return (float)Math.Round(value, mode);
        }
    }
}
