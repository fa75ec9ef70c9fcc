using System.Numerics;

namespace System
{
    /// <summary>Knuth's subtractive generator, which the documentation names. With a seed, it gives .NET's
    /// sequence.</summary>
    public class Random
    {
        private const int Modulus = int.MaxValue;
        private const int LongLag = 55;
        private const int ShortLag = 21;
        private const int GoldenDigits = 161803398;

        [ThreadStatic]
        private static Random t_own;

        private readonly int[] _state = new int[LongLag];
        private int _next;

        public Random() : this(BitConverter.ToInt32(Environment.RandomBytes(sizeof(int)), 0)) { }

        public Random(int Seed)
        {
            int previous = GoldenDigits - (Seed == int.MinValue ? Modulus : Math.Abs(Seed));
            int value = 1;
            _state[LongLag - 1] = previous;
            for (int i = 1; i < LongLag; i++)
            {
                int following = Subtract(previous, value);
                _state[ShortLag * i % LongLag - 1] = previous = value;
                value = following;
            }
            for (int i = 0; i < 4 * LongLag; i++)
            {
                _state[i % LongLag] = Subtract(_state[i % LongLag], _state[(i + 31) % LongLag]);
            }
        }

        public static Random Shared => SharedRandom.Instance;

        public virtual int Next() => Draw();
        public virtual double NextDouble() => Sample();

        public virtual float NextSingle()
        {
            float value;
            do
            {
                value = (float)Sample();
            }
            while (value == 1);
            return value;
        }

        public virtual int Next(int maxValue)
        {
            Throw.IfNegative(maxValue, nameof(maxValue));
            return (int)(Sample() * maxValue);
        }

        public virtual int Next(int minValue, int maxValue)
        {
            long range = minValue <= maxValue ? (long)maxValue - minValue
                : throw new ArgumentOutOfRangeException(nameof(minValue),
                "minValue is above maxValue.");
            if (range <= Modulus)
            {
                return (int)(Sample() * range) + minValue;
            }

            // One draw has 31 bits, so a second supplies a sign.
            double signed = Draw() * (Draw() % 2 == 0 ? -1.0 : 1.0);
            return (int)((long)((signed + (Modulus - 1)) / (2.0 * Modulus - 1) * range) + minValue);
        }

        public virtual long NextInt64() => NextInt64(long.MaxValue);
        public virtual long NextInt64(long maxValue) => NextInt64(0, maxValue);

        public virtual long NextInt64(long minValue, long maxValue)
        {
            ulong range = minValue <= maxValue ? (ulong)(maxValue - minValue)
                : throw new ArgumentOutOfRangeException(nameof(minValue));
            ulong offset = 0;
            while (range > 1 &&
                (offset = ((uint)Next(1 << 22) | (ulong)(uint)Next(1 << 22) << 22 | (ulong)(uint)Next(
                1 << 20) << 44) >> BitOperations.LeadingZeroCount(range - 1)) >= range)
            {
                continue;
            }
            return minValue + (long)offset;
        }

        public virtual void NextBytes(byte[] buffer) => NextBytes(Throw.NotNull(buffer, nameof(buffer)).AsSpan());

        public virtual void NextBytes(Span<byte> buffer)
        {
            for (int i = 0; i < buffer.Length; i++)
            {
                buffer[i] = (byte)Draw();
            }
        }

        public void Shuffle<T>(T[] values) => Shuffle(Throw.NotNull(values, nameof(values)).AsSpan());

        /// <summary>The Fisher-Yates shuffle.</summary>
        public void Shuffle<T>(Span<T> values)
        {
            for (int i = 0; i < values.Length - 1; i++)
            {
                Ordering.Swap(ref values[i], ref values[Next(i, values.Length)]);
            }
        }

        public void GetItems<T>(ReadOnlySpan<T> choices, Span<T> destination)
        {
            if (choices.IsEmpty)
            {
                Throw.Argument("There are no choices to pick from.", nameof(choices));
            }
            for (int i = 0; i < destination.Length; i++)
            {
                destination[i] = choices[Next(choices.Length)];
            }
        }

        public T[] GetItems<T>(T[] choices, int length) =>
            GetItems(new ReadOnlySpan<T>(Throw.NotNull(choices, nameof(choices))), length);

        public T[] GetItems<T>(ReadOnlySpan<T> choices, int length)
        {
            Throw.IfNegative(length, nameof(length));
            var items = new T[length];
            GetItems(choices, items.AsSpan());
            return items;
        }

        public string GetString(ReadOnlySpan<char> choices, int length) => new string(GetItems(choices, length));
        public string GetHexString(int stringLength, bool lowercase = false) =>
            GetString(lowercase ? "0123456789abcdef" : "0123456789ABCDEF", stringLength);

        protected virtual double Sample() => Draw() * (1.0 / Modulus);
        private static int Subtract(int x, int y) => x - y < 0 ? x - y + Modulus : x - y;

        private int Draw()
        {
            if (_next < 0)
            {
                return (t_own ?? (t_own = new Random())).Draw();
            }
            int index = _next;
            _next = index + 1 == LongLag ? 0 : index + 1;
            return _state[index] = Math.Min(Subtract(_state[index],
                _state[index + ShortLag - (index + ShortLag >= LongLag ? LongLag : 0)]), Modulus - 1);
        }

        /// <summary>It has no position of its own, and draws from a generator for each thread.</summary>
        private static class SharedRandom
        {
            public static readonly Random Instance = new Random(0) { _next = -1 };
        }
    }
}
