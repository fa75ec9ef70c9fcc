namespace System.Globalization
{
    /// <summary>A number as decimal digits: its magnitude is 0.d1d2... times ten to the power of Point.</summary>
    internal sealed class DigitString
    {
        public char[] Digits;
        public int Count;
        public int Point;
        public bool IsNegative;

        /// <summary>Whether a zero keeps its sign, as it does in binary floating point.</summary>
        public bool HasSignedZero;

        public DigitString(int capacity) => Digits = new char[capacity];

        public DigitString(string digits, int scale, bool isNegative)
        {
            Digits = digits.ToCharArray();
            Count = digits == "0" ? 0 : digits.Length;
            Point = Count - scale;
            IsNegative = isNegative;
        }

        public bool ShowsSign => IsNegative && (Count != 0 || HasSignedZero);

        /// <summary>Any position outside the stored digits holds a zero.</summary>
        public char this[int position] => (uint)position < (uint)Count ? Digits[position] : '0';

        public void Add(char digit)
        {
            if (Count == Digits.Length)
            {
                Array.Resize(ref Digits, 2 * Count);
            }
            Digits[Count++] = digit;
        }

        /// <summary>Keeps that many digits, rounding half away from zero, and drops the zeros that end them.</summary>
        public void Round(long kept)
        {
            bool roundsUp = kept >= 0 && kept < Count && Digits[kept] >= '5';
            Count = (int)Math.Clamp(kept, 0, Count);
            while (Count > 0 && Digits[Count - 1] == (roundsUp ? '9' : '0'))
            {
                Count--;
            }
            if (roundsUp && Count == 0)
            {
                Add('1');
                Point++;
            }
            else if (roundsUp)
            {
                Digits[Count - 1]++;
            }
            else if (Count == 0)
            {
                Point = 0;
            }
        }

        public void Trim() => Round(Count);
    }
}
