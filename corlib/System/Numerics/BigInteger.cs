namespace System.Numerics
{
    [Serializable]
    public partial struct BigInteger : IComparable, IComparable<BigInteger>, IEquatable<BigInteger>
    {
        private readonly uint[] _digits;
        private readonly bool _isNegative;

        private BigInteger(uint[] digits, bool isNegative)
        {
            _digits = digits;
            _isNegative = isNegative && digits.Length != 0;
        }

        public static BigInteger Zero => default(BigInteger);
        public static BigInteger One => 1;
        public static BigInteger MinusOne => -1;
        public int Sign => _isNegative ? -1 : IsZero ? 0 : 1;
        public bool IsZero => Digits.Length == 0;
        public bool IsOne => this == 1;
        public bool IsEven => (Magnitude.At(Digits, 0) & 1) == 0;
        public bool IsPowerOfTwo => Sign > 0 && (this & (this - 1)).IsZero;
        private uint[] Digits => _digits ?? Array.Empty<uint>();

        public static bool operator ==(BigInteger left, BigInteger right) => Compare(left, right) == 0;
        public static bool operator ==(BigInteger left, long right) => Compare(left, right) == 0;
        public static bool operator ==(long left, BigInteger right) => Compare(left, right) == 0;
        public static bool operator ==(BigInteger left, ulong right) => Compare(left, right) == 0;
        public static bool operator ==(ulong left, BigInteger right) => Compare(left, right) == 0;

        public static bool operator !=(BigInteger left, BigInteger right) => Compare(left, right) != 0;
        public static bool operator !=(BigInteger left, long right) => Compare(left, right) != 0;
        public static bool operator !=(long left, BigInteger right) => Compare(left, right) != 0;
        public static bool operator !=(BigInteger left, ulong right) => Compare(left, right) != 0;
        public static bool operator !=(ulong left, BigInteger right) => Compare(left, right) != 0;

        public static bool operator <(BigInteger left, BigInteger right) => Compare(left, right) < 0;
        public static bool operator <(BigInteger left, long right) => Compare(left, right) < 0;
        public static bool operator <(long left, BigInteger right) => Compare(left, right) < 0;
        public static bool operator <(BigInteger left, ulong right) => Compare(left, right) < 0;
        public static bool operator <(ulong left, BigInteger right) => Compare(left, right) < 0;

        public static bool operator <=(BigInteger left, BigInteger right) => Compare(left, right) <= 0;
        public static bool operator <=(BigInteger left, long right) => Compare(left, right) <= 0;
        public static bool operator <=(long left, BigInteger right) => Compare(left, right) <= 0;
        public static bool operator <=(BigInteger left, ulong right) => Compare(left, right) <= 0;
        public static bool operator <=(ulong left, BigInteger right) => Compare(left, right) <= 0;

        public static bool operator >(BigInteger left, BigInteger right) => Compare(left, right) > 0;
        public static bool operator >(BigInteger left, long right) => Compare(left, right) > 0;
        public static bool operator >(long left, BigInteger right) => Compare(left, right) > 0;
        public static bool operator >(BigInteger left, ulong right) => Compare(left, right) > 0;
        public static bool operator >(ulong left, BigInteger right) => Compare(left, right) > 0;

        public static bool operator >=(BigInteger left, BigInteger right) => Compare(left, right) >= 0;
        public static bool operator >=(BigInteger left, long right) => Compare(left, right) >= 0;
        public static bool operator >=(long left, BigInteger right) => Compare(left, right) >= 0;
        public static bool operator >=(BigInteger left, ulong right) => Compare(left, right) >= 0;
        public static bool operator >=(ulong left, BigInteger right) => Compare(left, right) >= 0;

        public static BigInteger operator +(BigInteger value) => value;
        public static BigInteger operator -(BigInteger value) => new BigInteger(value.Digits, !value._isNegative);
        public static BigInteger operator ~(BigInteger value) => -value - 1;
        public static BigInteger operator ++(BigInteger value) => value + 1;
        public static BigInteger operator --(BigInteger value) => value - 1;
        public static BigInteger operator +(BigInteger left, BigInteger right) =>
            left._isNegative == right._isNegative ? new BigInteger(Magnitude.Add(left.Digits, right.Digits),
            left._isNegative) : Magnitude.Compare(left.Digits, right.Digits) >= 0
            ? new BigInteger(Magnitude.Subtract(left.Digits, right.Digits), left._isNegative)
            : new BigInteger(Magnitude.Subtract(right.Digits, left.Digits), right._isNegative);
        public static BigInteger operator -(BigInteger left, BigInteger right) => left + -right;
        public static BigInteger operator *(BigInteger left, BigInteger right) =>
            new BigInteger(Magnitude.Multiply(left.Digits, right.Digits), left._isNegative != right._isNegative);
        public static BigInteger operator /(BigInteger dividend, BigInteger divisor) => DivRem(dividend, divisor).Item1;
        public static BigInteger operator %(BigInteger dividend, BigInteger divisor) => DivRem(dividend, divisor).Item2;
        public static BigInteger operator &(BigInteger left, BigInteger right) => Bitwise(left, right, (x, y) => x & y);
        public static BigInteger operator |(BigInteger left, BigInteger right) => Bitwise(left, right, (x, y) => x | y);
        public static BigInteger operator ^(BigInteger left, BigInteger right) => Bitwise(left, right, (x, y) => x ^ y);
        public static BigInteger operator <<(BigInteger value, int shift) => Shifted(value, shift);
        public static BigInteger operator >>(BigInteger value, int shift) => Shifted(value, -(long)shift);

        public static BigInteger Add(BigInteger left, BigInteger right) => left + right;
        public static BigInteger Subtract(BigInteger left, BigInteger right) => left - right;
        public static BigInteger Multiply(BigInteger left, BigInteger right) => left * right;
        public static BigInteger Divide(BigInteger left, BigInteger right) => left / right;
        public static BigInteger Remainder(BigInteger left, BigInteger right) => left % right;
        public static BigInteger Negate(BigInteger value) => -value;
        public static BigInteger Abs(BigInteger value) => new BigInteger(value.Digits, false);
        public static BigInteger Min(BigInteger left, BigInteger right) => left <= right ? left : right;
        public static BigInteger Max(BigInteger left, BigInteger right) => left >= right ? left : right;
        public static BigInteger Clamp(BigInteger value, BigInteger min, BigInteger max) => min <= max ? Min(Max(value,
            min), max) : throw new ArgumentException("'" + min + "', the minimum, is above the maximum, " + max + ".");
        public static bool IsEvenInteger(BigInteger value) => value.IsEven;
        public static bool IsOddInteger(BigInteger value) => !value.IsEven;
        public static bool IsNegative(BigInteger value) => value._isNegative;
        public static bool IsPositive(BigInteger value) => !value._isNegative;
        public static bool IsPow2(BigInteger value) => value.IsPowerOfTwo;
        public static BigInteger Log2(BigInteger value) => !value._isNegative ? Math.Max(value.GetBitLength() - 1, 0)
            : throw new ArgumentOutOfRangeException(nameof(value));
        public static double Log(BigInteger value) => Log(value, Math.E);
        public static double Log10(BigInteger value) => Log(value, 10);
        public static int Compare(BigInteger left, BigInteger right) =>
            left._isNegative != right._isNegative ? left.Sign.CompareTo(right.Sign)
            : Magnitude.Compare(left.Digits, right.Digits) * (left._isNegative ? -1 : 1);
        public static ValueTuple<BigInteger, BigInteger> DivRem(BigInteger left, BigInteger right) =>
            ValueTuple.Create(DivRem(left, right, out BigInteger remainder), remainder);

        public static BigInteger DivRem(BigInteger dividend, BigInteger divisor, out BigInteger remainder)
        {
            uint[] quotient = Magnitude.Divide(dividend.Digits, divisor.Digits, out uint[] rest);
            remainder = new BigInteger(rest, dividend._isNegative);
            return new BigInteger(quotient, dividend._isNegative != divisor._isNegative);
        }

        /// <summary>Euclid's algorithm.</summary>
        public static BigInteger GreatestCommonDivisor(BigInteger left, BigInteger right)
        {
            while (!right.IsZero)
            {
                left %= right;
                Ordering.Swap(ref left, ref right);
            }
            return Abs(left);
        }

        public static BigInteger Pow(BigInteger value, int exponent) => Power(value, exponent, product => product);
        public static BigInteger ModPow(BigInteger value, BigInteger exponent, BigInteger modulus) =>
            Power(value, exponent, product => product % modulus);

        public static double Log(BigInteger value, double baseValue)
        {
            const int SafeBits = 1000;
            long excess = Math.Max(value.GetBitLength() - SafeBits, 0);
            return Math.Log((double)Shifted(value, -excess), baseValue) +
                (excess == 0 ? 0 : excess * Math.Log(2, baseValue));
        }

        public long GetBitLength() => Magnitude.BitLength((_isNegative ? ~this : this).Digits);
        public int CompareTo(BigInteger other) => Compare(this, other);
        public bool Equals(BigInteger other) => Compare(this, other) == 0;
        public int CompareTo(long other) => Compare(this, other);
        public bool Equals(long other) => Compare(this, other) == 0;
        public int CompareTo(ulong other) => Compare(this, other);
        public bool Equals(ulong other) => Compare(this, other) == 0;
        public int CompareTo(object obj) => obj == null ? 1 : CompareTo(Throw.UnlessOfType<BigInteger>(obj));
        public override bool Equals(object obj) => obj is BigInteger && this == (BigInteger)obj;

        public override int GetHashCode()
        {
            int hash = Sign;
            foreach (uint digit in Digits)
            {
                hash = HashCode.Mix(hash, (int)digit);
            }
            return hash;
        }

        private static BigInteger Power(BigInteger value, BigInteger exponent, Func<BigInteger, BigInteger> reduce)
        {
            BigInteger result = reduce(exponent >= 0 ? One : throw new ArgumentOutOfRangeException(nameof(exponent)));
            for (long bit = exponent.GetBitLength() - 1; bit >= 0; bit--)
            {
                result = reduce(result * result);
                result = (exponent.Digits[bit / 32] >> (int)(bit % 32) & 1) != 0 ? reduce(result * value) : result;
            }
            return result;
        }

        /// <summary>A shift to the right rounds down.</summary>
        private static BigInteger Shifted(BigInteger value, long count) =>
            count >= 0 ? new BigInteger(Magnitude.ShiftLeft(value.Digits, count), value._isNegative) : value._isNegative
            ? ~Shifted(~value, count) : new BigInteger(Magnitude.ShiftRight(value.Digits, -count), false);

        private static BigInteger Bitwise(BigInteger left, BigInteger right, Func<uint, uint, uint> operation)
        {
            int length = Math.Max(left.Digits.Length, right.Digits.Length) + 1;
            uint[] x = left.Words(length);
            uint[] y = right.Words(length);
            for (int i = 0; i < length; i++)
            {
                x[i] = operation(x[i], y[i]);
            }
            return FromWords(x);
        }

        /// <summary>Reads two's complement.</summary>
        private static BigInteger FromWords(uint[] words) => (int)words[words.Length - 1] < 0
            ? ~FromWords(Array.ConvertAll(words, word => ~word)) : new BigInteger(Magnitude.Trimmed(words), false);

        private uint[] Words(int length)
        {
            var words = new uint[length];
            (_isNegative ? ~this : this).Digits.CopyTo(words, 0);
            return _isNegative ? Array.ConvertAll(words, word => ~word) : words;
        }
    }
}
