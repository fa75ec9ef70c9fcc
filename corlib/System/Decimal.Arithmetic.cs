using System.Numerics;

namespace System
{
    public partial struct Decimal
    {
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
            decimal product = Fit(d1.Coefficient * d2.Coefficient, d1.Scale + d2.Scale, d1.HasSign != d2.HasSign,
                false);

            // As in .NET, a product with zero keeps its scale only if both coefficients have at most 32 bits.
            bool isShort = (d1._high | d2._high) == 0 && (d1._low | d2._low) <= uint.MaxValue;
            return !isShort && (d1.Coefficient.IsZero || d2.Coefficient.IsZero) ? default(decimal) : product;
        }

        public static decimal Divide(decimal d1, decimal d2)
        {
            Wide divisor = d2.Divisor();
            Wide quotient = d1.Coefficient;
            Wide remainder = quotient.DivideBy(divisor);
            int scale = d1.Scale - d2.Scale;
            bool isExact = remainder.IsZero;

            // Long division, to one digit more than can be kept.
            for (; scale < 0 || (!remainder.IsZero && scale <= ScaleLimit && quotient.FitsDecimal); scale++)
            {
                quotient *= 10;
                for (remainder *= 10; Wide.Compare(remainder, divisor) >= 0; remainder -= divisor)
                {
                    quotient += 1;
                }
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
            uint dropped = 0;
            bool hasMore = false;
            for (int scale = d.Scale; scale > decimals; scale--)
            {
                hasMore |= dropped != 0;
                dropped = coefficient.DivideBy(10);
            }
            return new decimal(coefficient + (RoundsAway(mode, coefficient, dropped, hasMore, d.HasSign) ? 1UL : 0),
                Math.Min((int)d.Scale, decimals), d.HasSign);
        }

        /// <summary>dropped is the first digit that was cut off, and hasMore says that a later one was not
        /// 0.</summary>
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

        private static decimal Fit(Wide coefficient, int scale, bool isNegative, bool hasMore) =>
            TryFit(coefficient, scale, isNegative, hasMore, out decimal result) ? result : throw Overflow();

        /// <summary>Drops as few decimals as will make the number fit, rounding half to even.</summary>
        private static bool TryFit(Wide coefficient, int scale, bool isNegative, bool hasMore, out decimal result)
        {
            Wide rounded = coefficient;
            for (uint dropped = 0; scale > ScaleLimit || (scale > 0 && !rounded.FitsDecimal); scale--)
            {
                hasMore |= dropped != 0;
                dropped = coefficient.DivideBy(10);
                rounded = coefficient + (RoundsAway(MidpointRounding.ToEven, coefficient, dropped, hasMore, false)
                    ? 1UL : 0);
            }
            result = rounded.FitsDecimal ? new decimal(rounded, scale, isNegative) : default(decimal);
            return rounded.FitsDecimal;
        }

        private static decimal WithoutEndingZeros(Wide coefficient, int scale, bool isNegative)
        {
            for (Wide shorter = coefficient; scale > 0 && shorter.DivideBy(10) == 0; scale--)
            {
                coefficient = shorter;
            }
            return new decimal(coefficient, scale, isNegative);
        }
    }
}
