using System.Runtime.CompilerServices;

namespace System.Numerics
{
    /// <summary>An unsigned 192-bit integer: room for the product of two decimals' coefficients.</summary>
    internal struct Wide
    {
        public const int LongestPower = 19;
        private const double PartSize = 18446744073709551616.0;

        public ulong Low;
        public ulong Middle;
        public ulong High;

        public Wide(ulong low, ulong middle, ulong high = 0)
        {
            Low = low;
            Middle = middle;
            High = high;
        }

        public bool IsZero => (Low | Middle | High) == 0;
        public bool FitsDecimal => High == 0 && Middle <= uint.MaxValue;

        /// <summary>The number of digits, or one less.</summary>
        public int DigitCountEstimate => (High != 0 ? 128 + BitOperations.Log2(High) : Middle != 0
            ? 64 + BitOperations.Log2(Middle) : BitOperations.Log2(Low)) * 1233 / 4096 + 1;

        private double Approximate => (High * PartSize + Middle) * PartSize + Low;

        public static ulong PowerOfTen(int exponent)
        {
            ulong power = 1;
            for (ulong square = 10; exponent != 0; exponent >>= 1, square *= square)
            {
                power *= (exponent & 1) != 0 ? square : 1;
            }
            return power;
        }

        public static int Compare(Wide a, Wide b) => a.High != b.High ? a.High.CompareTo(b.High) : a.Middle != b.Middle
            ? a.Middle.CompareTo(b.Middle) : a.Low.CompareTo(b.Low);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static Wide operator +(Wide a, Wide b)
        {
            var sum = new Wide(a.Low + b.Low, a.Middle + b.Middle);
            sum.High = a.High + b.High + (sum.Middle < a.Middle ? 1UL : 0);
            if (sum.Low < a.Low && ++sum.Middle == 0)
            {
                sum.High++;
            }
            return sum;
        }

        public static Wide operator +(Wide a, ulong b) => a + new Wide(b, 0);

        public static Wide operator -(Wide a, Wide b) => new Wide(a.Low - b.Low, a.Middle - b.Middle - (a.Low < b.Low
            ? 1UL : 0), a.High - b.High - (a.Middle < b.Middle || (a.Middle == b.Middle && a.Low < b.Low) ? 1UL : 0));

        public static Wide operator *(Wide a, ulong b) => new Wide(a.Low * b, Math.MultiplyHigh(a.Low, b)) +
            new Wide(0, a.Middle * b, Math.MultiplyHigh(a.Middle, b) + a.High * b);

        /// <summary>b has at most 128 bits.</summary>
        public static Wide operator *(Wide a, Wide b)
        {
            if ((a.Middle | a.High | b.Middle) == 0)
            {
                return new Wide(a.Low * b.Low, Math.MultiplyHigh(a.Low, b.Low));
            }
            Wide upper = a * b.Middle;
            return a * b.Low + new Wide(0, upper.Low, upper.Middle);
        }

        /// <summary>Divides in place, and returns the remainder.</summary>
        public uint DivideBy(uint divisor) =>
            (uint)DividePart(ref Low, divisor, DividePart(ref Middle, divisor, DividePart(ref High, divisor, 0)));

        public Wide DivideBy(Wide divisor)
        {
            if (divisor.Middle == 0 && divisor.High == 0 && divisor.Low <= uint.MaxValue)
            {
                return new Wide(DivideBy((uint)divisor.Low), 0);
            }
            Wide remainder = this;
            this = default(Wide);

            // Each pass takes off a multiple that is estimated from below, and so gains some fifty bits.
            for (double reciprocal = (1 - 1e-15) / divisor.Approximate; Compare(remainder, divisor) >= 0;)
            {
                Wide part = FromWhole(Math.Max(remainder.Approximate * reciprocal, 1));
                remainder -= part * divisor;
                this += part;
            }
            return remainder;
        }

        public Wide TimesPowerOfTen(int exponent)
        {
            Wide product = this;
            for (; exponent > 0; exponent -= LongestPower)
            {
                product *= PowerOfTen(Math.Min(exponent, LongestPower));
            }
            return product;
        }

        /// <summary>Divides in place by a power of ten, and returns the first digit that is lost. hasMore is set if
        /// any later one is not zero.</summary>
        public uint DropDigits(int count, ref bool hasMore)
        {
            for (int rest = count - 1; rest > 0; rest -= 9)
            {
                hasMore |= DivideBy((uint)PowerOfTen(Math.Min(rest, 9))) != 0;
            }
            return count > 0 ? DivideBy(10) : 0;
        }

        public override string ToString()
        {
            const uint Billion = 1000000000;
            if ((Middle | High) == 0)
            {
                return Low.ToString();
            }
            Wide head = this;
            uint tail = head.DivideBy(Billion);
            return head.ToString() + tail.ToString().PadLeft(9, '0');
        }

        private static Wide FromWhole(double value)
        {
            double high = Math.Floor(value / (PartSize * PartSize));
            double middle = Math.Floor((value -= high * PartSize * PartSize) / PartSize);
            return new Wide((ulong)(value - middle * PartSize), (ulong)middle, (ulong)high);
        }

        private static ulong DividePart(ref ulong part, uint divisor, ulong carry)
        {
            if (carry == 0)
            {
                ulong whole = part;
                part = whole < divisor ? 0 : whole / divisor;
                return whole - part * divisor;
            }
            ulong upper = (carry << 32) | (part >> 32);
            ulong first = upper / divisor;
            ulong lower = ((upper - first * divisor) << 32) | (uint)part;
            ulong second = lower / divisor;
            part = (first << 32) | second;
            return lower - second * divisor;
        }
    }
}
