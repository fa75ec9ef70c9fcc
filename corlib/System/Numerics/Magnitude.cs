namespace System.Numerics
{
    /// <summary>Arithmetic on natural numbers in base 2^32, lowest digit first. No operand is changed, and no result
    /// ends in a zero.</summary>
    internal static class Magnitude
    {
        private const int SplitLength = 40;

        public static uint[] Of(ulong value) => value == 0 ? Array.Empty<uint>() : value <= uint.MaxValue
            ? new[] { (uint)value } : new[] { (uint)value, (uint)(value >> 32) };
        public static long BitLength(uint[] x) =>
            x.Length == 0 ? 0 : 32L * x.Length - BitOperations.LeadingZeroCount(x[x.Length - 1]);
        public static uint At(uint[] x, int index) => index < x.Length ? x[index] : 0;

        public static uint[] Trimmed(uint[] x)
        {
            int length = x.Length;
            while (length > 0 && x[length - 1] == 0)
            {
                length--;
            }
            Array.Resize(ref x, length);
            return x;
        }

        public static int Compare(uint[] x, uint[] y)
        {
            int i = x.Length - 1;
            while (x.Length == y.Length && i >= 0 && x[i] == y[i])
            {
                i--;
            }
            return x.Length != y.Length ? x.Length.CompareTo(y.Length) : i < 0 ? 0 : x[i].CompareTo(y[i]);
        }

        public static uint[] Add(uint[] x, uint[] y)
        {
            if (x.Length < y.Length)
            {
                return Add(y, x);
            }
            var sum = new uint[x.Length];
            ulong carry = 0;
            for (int i = 0; i < x.Length; i++, carry >>= 32)
            {
                sum[i] = (uint)(carry += (ulong)x[i] + At(y, i));
            }
            return carry == 0 ? sum : Array.Concat<uint>(sum, new uint[] { 1 });
        }

        /// <summary>x is not less than y.</summary>
        public static uint[] Subtract(uint[] x, uint[] y)
        {
            var difference = new uint[x.Length];
            long borrow = 0;
            for (int i = 0; i < x.Length; i++, borrow >>= 32)
            {
                difference[i] = (uint)(borrow += (long)x[i] - At(y, i));
            }
            return Trimmed(difference);
        }

        public static uint[] Multiply(uint[] x, uint[] y)
        {
            if (x.Length < y.Length)
            {
                return Multiply(y, x);
            }
            if (y.Length >= SplitLength)
            {
                return MultiplyByHalves(x, y);
            }
            var product = new uint[x.Length + y.Length];
            for (int j = 0; j < y.Length; j++)
            {
                ulong carry = 0;
                ulong factor = y[j];
                for (int i = 0; i < x.Length; i++, carry >>= 32)
                {
                    product[i + j] = (uint)(carry += x[i] * factor + product[i + j]);
                }
                product[x.Length + j] = (uint)carry;
            }
            return Trimmed(product);
        }

        /// <summary>Long division: algorithm D in section 4.3.1 of Knuth's second volume.</summary>
        public static uint[] Divide(uint[] x, uint[] y, out uint[] remainder)
        {
            if (x.Length < y.Length || y.Length == 0)
            {
                remainder = y.Length != 0 ? x : throw new DivideByZeroException();
                return Array.Empty<uint>();
            }
            var quotient = new uint[x.Length - y.Length + 1];
            if (y.Length == 1)
            {
                ulong part = 0;
                for (int i = x.Length - 1; i >= 0; i--)
                {
                    part = part << 32 | x[i];
                    part -= (ulong)y[0] * (quotient[i] = (uint)(part / y[0]));
                }
                remainder = Of(part);
                return Trimmed(quotient);
            }
            int shift = BitOperations.LeadingZeroCount(y[y.Length - 1]);
            uint[] divisor = ShiftLeft(y, shift);
            uint[] rest = ShiftLeft(x, shift);
            Array.Resize(ref rest, x.Length + 1);
            for (int j = quotient.Length - 1; j >= 0; j--)
            {
                int top = j + y.Length;
                ulong digit = Math.Min(((ulong)rest[top] << 32 | rest[top - 1]) / divisor[y.Length - 1], uint.MaxValue);
                // The estimate is at most two too high.
                for (long sign = SubtractMultiple(rest, j, divisor, digit); sign < 0; digit--)
                {
                    sign += AddBack(rest, j, divisor);
                }
                quotient[j] = (uint)digit;
            }
            remainder = ShiftRight(rest, shift);
            return Trimmed(quotient);
        }

        public static uint[] ShiftLeft(uint[] x, long count)
        {
            if (x.Length == 0)
            {
                return x;
            }
            var shifted = new uint[checked((int)((BitLength(x) + count + 31) / 32))];
            ulong carry = 0;
            for (int i = 0, to = (int)(count / 32); to < shifted.Length; i++, to++, carry >>= 32)
            {
                shifted[to] = (uint)(carry |= (ulong)At(x, i) << (int)(count % 32));
            }
            return shifted;
        }

        public static uint[] ShiftRight(uint[] x, long count)
        {
            var shifted = new uint[Math.Max(x.Length - count / 32, 0)];
            for (int i = 0, from = (int)(count / 32); i < shifted.Length; i++, from++)
            {
                shifted[i] = (uint)(((ulong)At(x, from + 1) << 32 | x[from]) >> (int)(count % 32));
            }
            return Trimmed(shifted);
        }

        /// <summary>Karatsuba's method: three products of half the size.</summary>
        private static uint[] MultiplyByHalves(uint[] x, uint[] y)
        {
            int half = x.Length / 2;
            uint[] lowX = Low(x, half);
            uint[] lowY = Low(y, half);
            uint[] highX = ShiftRight(x, 32L * half);
            uint[] highY = ShiftRight(y, 32L * half);
            uint[] low = Multiply(lowX, lowY);
            uint[] high = Multiply(highX, highY);
            uint[] middle = Subtract(Multiply(Add(lowX, highX), Add(lowY, highY)), Add(low, high));
            return Add(ShiftLeft(Add(ShiftLeft(high, 32L * half), middle), 32L * half), low);
        }

        private static uint[] Low(uint[] x, int count) => Trimmed(x.AsSpan(0, Math.Min(count, x.Length)).ToArray());

        /// <summary>Returns -1 if the result is negative, and otherwise 0.</summary>
        private static long SubtractMultiple(uint[] rest, int start, uint[] divisor, ulong digit)
        {
            ulong carry = 0;
            long borrow = 0;
            for (int i = 0; i <= divisor.Length; i++, carry >>= 32, borrow >>= 32)
            {
                carry += At(divisor, i) * digit;
                rest[start + i] = (uint)(borrow += (long)rest[start + i] - (uint)carry);
            }
            return borrow;
        }

        private static long AddBack(uint[] rest, int start, uint[] divisor)
        {
            long carry = 0;
            for (int i = 0; i <= divisor.Length; i++, carry >>= 32)
            {
                rest[start + i] = (uint)(carry += (long)rest[start + i] + At(divisor, i));
            }
            return carry;
        }
    }
}
