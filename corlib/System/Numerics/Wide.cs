namespace System.Numerics
{
    /// <summary>An unsigned 192-bit integer: room for the product of two decimals' coefficients.</summary>
    internal struct Wide
    {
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

        public static int Compare(Wide a, Wide b) => a.High != b.High ? a.High.CompareTo(b.High)
            : a.Middle != b.Middle ? a.Middle.CompareTo(b.Middle) : a.Low.CompareTo(b.Low);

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
        public static Wide operator -(Wide a, Wide b) => a + new Wide(~b.Low, ~b.Middle, ~b.High) + 1;

        public static Wide operator *(Wide a, ulong b) => new Wide(a.Low * b, Math.MultiplyHigh(a.Low, b)) +
            new Wide(0, a.Middle * b, Math.MultiplyHigh(a.Middle, b) + a.High * b);

        /// <summary>b has at most 128 bits.</summary>
        public static Wide operator *(Wide a, Wide b)
        {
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
            var remainder = default(Wide);
            for (int bit = 0; bit < 192; bit++)
            {
                remainder = remainder + remainder + (High >> 63);
                this += this;
                if (Compare(remainder, divisor) >= 0)
                {
                    remainder -= divisor;
                    Low |= 1;
                }
            }
            return remainder;
        }

        public Wide TimesPowerOfTen(int exponent)
        {
            Wide product = this;
            while (exponent-- > 0)
            {
                product *= 10;
            }
            return product;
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

        private static ulong DividePart(ref ulong part, uint divisor, ulong carry)
        {
            if ((part | carry) == 0)
            {
                return 0;
            }
            ulong upper = (carry << 32) | (part >> 32);
            ulong lower = ((upper % divisor) << 32) | (uint)part;
            part = ((upper / divisor) << 32) | (lower / divisor);
            return lower % divisor;
        }
    }
}
