using System.Numerics;

namespace System.Security.Cryptography
{
    public abstract class RandomNumberGenerator : IDisposable
    {
        public static RandomNumberGenerator Create() => new RNGCryptoServiceProvider();

        public static byte[] GetBytes(int count) =>
            Environment.RandomBytes(count >= 0 ? count : throw new ArgumentOutOfRangeException(nameof(count)));

        public static void Fill(Span<byte> data) => GetBytes(data.Length).CopyTo(data);
        public static int GetInt32(int toExclusive) =>
            GetInt32(0, toExclusive > 0 ? toExclusive : throw new ArgumentOutOfRangeException(nameof(toExclusive)));

        public static int GetInt32(int fromInclusive, int toExclusive)
        {
            uint range = fromInclusive < toExclusive ? (uint)(toExclusive - fromInclusive)
                : throw new ArgumentException("The range is empty.");
            uint offset;
            do
            {
                offset = BitConverter.ToUInt32(GetBytes(sizeof(uint)), 0) >> BitOperations.LeadingZeroCount(range);
            }
            while (offset >= range);
            return fromInclusive + (int)offset;
        }

        public static T[] GetItems<T>(ReadOnlySpan<T> choices, int length)
        {
            if (choices.IsEmpty)
            {
                Throw.Argument("There are no choices to pick from.", nameof(choices));
            }
            var items = new T[length >= 0 ? length : throw new ArgumentOutOfRangeException(nameof(length))];
            for (int i = 0; i < length; i++)
            {
                items[i] = choices[GetInt32(choices.Length)];
            }
            return items;
        }

        public static string GetString(ReadOnlySpan<char> choices, int length) => new string(GetItems(choices, length));

        public static string GetHexString(int stringLength, bool lowercase = false) =>
            GetString(lowercase ? "0123456789abcdef" : "0123456789ABCDEF", stringLength);

        public abstract void GetBytes(byte[] data);
        public void Dispose() { }
    }
}
