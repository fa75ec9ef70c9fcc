namespace System.Numerics
{
    [Serializable]
    public struct Complex : IEquatable<Complex>, IFormattable
    {
        public static readonly Complex Zero;
        public static readonly Complex One = new Complex(1, 0);
        public static readonly Complex ImaginaryOne = new Complex(0, 1);

        public Complex(double real, double imaginary)
        {
            Real = real;
            Imaginary = imaginary;
        }

        public double Real { get; }
        public double Imaginary { get; }
        public double Magnitude => Abs(this);
        public double Phase => Math.Atan2(Imaginary, Real);

        public static implicit operator Complex(int value) => new Complex(value, 0);
        public static implicit operator Complex(long value) => new Complex(value, 0);
        public static implicit operator Complex(float value) => new Complex(value, 0);
        public static implicit operator Complex(double value) => new Complex(value, 0);
        public static bool operator ==(Complex left, Complex right) =>
            left.Real == right.Real && left.Imaginary == right.Imaginary;
        public static bool operator !=(Complex left, Complex right) => !(left == right);
        public static Complex operator -(Complex value) => new Complex(-value.Real, -value.Imaginary);
        public static Complex operator +(Complex left, Complex right) =>
            new Complex(left.Real + right.Real, left.Imaginary + right.Imaginary);
        public static Complex operator +(Complex left, double right) => new Complex(left.Real + right, left.Imaginary);
        public static Complex operator +(double left, Complex right) => new Complex(left + right.Real, right.Imaginary);
        public static Complex operator -(Complex left, Complex right) =>
            new Complex(left.Real - right.Real, left.Imaginary - right.Imaginary);
        public static Complex operator -(Complex left, double right) => new Complex(left.Real - right, left.Imaginary);
        public static Complex operator -(double left, Complex right) =>
            new Complex(left - right.Real, -right.Imaginary);
        public static Complex operator *(Complex left, Complex right) =>
            new Complex(left.Real * right.Real - left.Imaginary * right.Imaginary,
            left.Imaginary * right.Real + left.Real * right.Imaginary);
        public static Complex operator *(Complex left, double right) =>
            new Complex(left.Real * right, left.Imaginary * right);
        public static Complex operator *(double left, Complex right) => right * left;
        public static Complex operator /(Complex left, double right) =>
            new Complex(left.Real / right, left.Imaginary / right);
        public static Complex operator /(double left, Complex right) => new Complex(left, 0) / right;

        /// <summary>Smith's method, which scales by the greater part so that nothing overflows early.</summary>
        public static Complex operator /(Complex left, Complex right)
        {
            if (Math.Abs(right.Imaginary) < Math.Abs(right.Real))
            {
                double slope = right.Imaginary / right.Real;
                return new Complex(left.Real + left.Imaginary * slope,
                    left.Imaginary - left.Real * slope) / (right.Real + right.Imaginary * slope);
            }
            double ratio = right.Real / right.Imaginary;
            return new Complex(left.Imaginary + left.Real * ratio,
                left.Imaginary * ratio - left.Real) / (right.Imaginary + right.Real * ratio);
        }

        public static Complex Add(Complex left, Complex right) => left + right;
        public static Complex Add(Complex left, double right) => left + right;
        public static Complex Add(double left, Complex right) => left + right;
        public static Complex Subtract(Complex left, Complex right) => left - right;
        public static Complex Subtract(Complex left, double right) => left - right;
        public static Complex Subtract(double left, Complex right) => left - right;
        public static Complex Multiply(Complex left, Complex right) => left * right;
        public static Complex Multiply(Complex left, double right) => left * right;
        public static Complex Multiply(double left, Complex right) => left * right;
        public static Complex Divide(Complex left, Complex right) => left / right;
        public static Complex Divide(Complex left, double right) => left / right;
        public static Complex Divide(double left, Complex right) => left / right;
        public static Complex Negate(Complex value) => -value;
        public static Complex Conjugate(Complex value) => new Complex(value.Real, -value.Imaginary);
        public static Complex Reciprocal(Complex value) => value == Zero ? Zero : One / value;
        public static double Abs(Complex value) => double.Hypot(value.Real, value.Imaginary);
        public static Complex FromPolarCoordinates(double magnitude, double phase) =>
            new Complex(Math.Cos(phase), Math.Sin(phase)) * magnitude;
        public static Complex Exp(Complex value) => FromPolarCoordinates(Math.Exp(value.Real), value.Imaginary);
        public static Complex Log(Complex value) => new Complex(Math.Log(value.Magnitude), value.Phase);
        public static Complex Sin(Complex value) => new Complex(Math.Sin(value.Real) * Math.Cosh(value.Imaginary),
            Math.Cos(value.Real) * Math.Sinh(value.Imaginary));
        public static Complex Cos(Complex value) => new Complex(Math.Cos(value.Real) * Math.Cosh(value.Imaginary),
            -Math.Sin(value.Real) * Math.Sinh(value.Imaginary));
        public static Complex Pow(Complex value, double power) => Pow(value, new Complex(power, 0));
        public static Complex Pow(Complex value, Complex power) =>
            power == Zero ? One : value == Zero ? Zero : FromPolarCoordinates(Math.Pow(value.Magnitude,
            power.Real) * Math.Exp(-power.Imaginary * value.Phase),
            power.Real * value.Phase + power.Imaginary * Math.Log(value.Magnitude));

        public static Complex Sqrt(Complex value)
        {
            double greater = Math.Sqrt((value.Magnitude + Math.Abs(value.Real)) / 2);
            double lesser = greater == 0 ? 0 : value.Imaginary / (2 * greater);
            return value.Real >= 0 ? new Complex(greater, lesser)
                : new Complex(Math.Abs(lesser), value.Imaginary < 0 ? -greater : greater);
        }

        public bool Equals(Complex value) => Real.Equals(value.Real) && Imaginary.Equals(value.Imaginary);
        public override bool Equals(object obj) => obj is Complex && Equals((Complex)obj);
        public override int GetHashCode() => HashCode.Combine(Real, Imaginary);
        public override string ToString() => ToString(null, null);
        public string ToString(string format) => ToString(format, null);
        public string ToString(IFormatProvider provider) => ToString(null, provider);
        public string ToString(string format, IFormatProvider provider) =>
            "<" + Real.ToString(format, provider) + "; " + Imaginary.ToString(format, provider) + ">";
    }
}
