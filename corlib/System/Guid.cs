using System.Runtime.InteropServices;

namespace System
{
    [Serializable]
    public unsafe struct Guid : IComparable, IComparable<Guid>, IEquatable<Guid>, ISpanFormattable
    {
        public static readonly Guid Empty;
        private const int Size = 16;

        private readonly int _a;
        private readonly short _b;
        private readonly short _c;
        private readonly uint _d;
        private readonly uint _e;

        public Guid(byte[] b) : this(new ReadOnlySpan<byte>(Throw.NotNull(b, nameof(b)))) { }

        public Guid(ReadOnlySpan<byte> b) => this = b.Length == Size ? MemoryMarshal.Read<Guid>(b)
            : throw new ArgumentException("A Guid is made of 16 bytes.", nameof(b));

        public Guid(string g) => this = Parse(g);
        public Guid(ReadOnlySpan<byte> b, bool bigEndian) => this = new Guid(new Guid(b).ToByteArray(bigEndian));

        public static Guid AllBitsSet => new Guid(-1, -1, -1, BitConverter.GetBytes(-1L));
        public int Version => (ushort)_c >> 12;
        public int Variant => (byte)_d >> 4;

        public Guid(int a, short b, short c, byte[] d)
        {
            _a = a;
            _b = b;
            _c = c;
            _d = Throw.NotNull(d, nameof(d)).Length == 8 ? BitConverter.ToUInt32(d, 0)
                : throw new ArgumentException("The last part of a Guid is made of 8 bytes.", nameof(d));
            _e = BitConverter.ToUInt32(d, 4);
        }

        public Guid(int a, short b, short c, byte d, byte e, byte f, byte g, byte h, byte i, byte j, byte k)
            : this((int)a, (short)b, (short)c, new[] { d, e, f, g, h, i, j, k }) { }

        public Guid(uint a, ushort b, ushort c, byte d, byte e, byte f, byte g, byte h, byte i, byte j, byte k)
            : this((int)a, (short)b, (short)c, new[] { d, e, f, g, h, i, j, k }) { }

        public static bool operator ==(Guid a, Guid b) => a.Equals(b);
        public static bool operator !=(Guid a, Guid b) => !a.Equals(b);

        public static Guid NewGuid()
        {
            byte[] bytes = Environment.RandomBytes(Size);

            // RFC 9562: version 4, variant 2.
            bytes[7] = (byte)(bytes[7] & 0x0F | 0x40);
            bytes[8] = (byte)(bytes[8] & 0x3F | 0x80);
            return new Guid(bytes);
        }

        public static Guid CreateVersion7() => CreateVersion7(DateTimeOffset.UtcNow);

        public static Guid CreateVersion7(DateTimeOffset timestamp)
        {
            long time = timestamp.ToUnixTimeMilliseconds();
            Throw.IfNegative(time, nameof(timestamp));
            Guid random = NewGuid();
            return new Guid((int)(time >> 16), (short)time, (short)(random._c & 0x0FFF | 0x7000),
                random.ToByteArray().AsSpan(8).ToArray());
        }

        public static Guid Parse(string s, IFormatProvider provider) => Parse(s);
        public static bool TryParse(string s, IFormatProvider provider, out Guid result) => TryParse(s, out result);

        public static Guid Parse(string input) => TryParse(Throw.NotNull(input, nameof(input)), out Guid result)
            ? result : throw new FormatException("The text cannot be read as a Guid.");

        public static Guid ParseExact(string input, string format) => TryParseExact(Throw.NotNull(input, nameof(input)),
            format, out Guid result) ? result : throw new FormatException("The text cannot be read as a Guid.");

        public static bool TryParse(string input, out Guid result)
        {
            result = Empty;
            foreach (char format in "DNBPX")
            {
                if (TryParseExact(input, format.ToString(), out result))
                {
                    return true;
                }
            }
            return false;
        }

        public static bool TryParseExact(string input, string format, out Guid result)
        {
            string pattern = Pattern(format);
            string digits = "";
            input = input?.Trim();
            bool fits = pattern != null && input?.Length == pattern.Length;
            for (int i = 0; fits && i < input.Length; i++)
            {
                fits = pattern[i] == '.' ? char.IsAsciiHexDigit(input[i])
                    : char.ToLowerInvariant(input[i]) == pattern[i];
                digits += pattern[i] == '.' ? input[i].ToString() : "";
            }
            result = fits ? new Guid(Swapped(Convert.FromHexString(digits))) : Empty;
            return fits;
        }

        public byte[] ToByteArray()
        {
            Guid copy = this;
            return new ReadOnlySpan<byte>(&copy, Size).ToArray();
        }

        public byte[] ToByteArray(bool bigEndian) => bigEndian ? Swapped(ToByteArray()) : ToByteArray();

        public bool TryWriteBytes(Span<byte> destination) => ToByteArray().AsSpan().TryCopyTo(destination);
        public int CompareTo(Guid value) => _a != value._a ? ((uint)_a).CompareTo((uint)value._a)
            : Math.Sign(ToByteArray(true).AsSpan().SequenceCompareTo(value.ToByteArray(true)));
        public int CompareTo(object value) => value == null ? 1 : CompareTo(Throw.UnlessOfType<Guid>(value));
        public bool Equals(Guid g) => _a == g._a && _b == g._b && _c == g._c && _d == g._d && _e == g._e;
        public override bool Equals(object o) => o is Guid && Equals((Guid)o);
        public override int GetHashCode() => _a ^ ((ushort)_b | _c << 16) ^ (int)(_d ^ _e);
        public override string ToString() => ToString(null);
        public string ToString(string format, IFormatProvider provider) => ToString(format);

        public string ToString(string format)
        {
            char[] text = (Pattern(string.IsNullOrEmpty(format) ? "D" : format) ??
                throw new FormatException("The format of a Guid can only be D, N, P, B or X.")).ToCharArray();
            byte[] bytes = Swapped(ToByteArray());
            for (int i = 0, digit = 0; i < text.Length; i++)
            {
                if (text[i] == '.')
                {
                    text[i] = "0123456789abcdef"[bytes[digit / 2] >> (digit++ % 2 == 0 ? 4 : 0) & 15];
                }
            }
            return new string(text);
        }

        public bool TryFormat(Span<char> destination, out int charsWritten, ReadOnlySpan<char> format =
            default(ReadOnlySpan<char>)) => ToString(format.ToString()).TryCopyTo(destination, out charsWritten);
        bool ISpanFormattable.TryFormat(Span<char> destination, out int charsWritten, ReadOnlySpan<char> format,
            IFormatProvider provider) => TryFormat(destination, out charsWritten, format);

        public static bool operator <(Guid left, Guid right) => left.CompareTo(right) < 0;
        public static bool operator <=(Guid left, Guid right) => left.CompareTo(right) <= 0;
        public static bool operator >(Guid left, Guid right) => left.CompareTo(right) > 0;
        public static bool operator >=(Guid left, Guid right) => left.CompareTo(right) >= 0;
        public static Guid Parse(ReadOnlySpan<char> input) => Parse(input.ToString());

        public static bool TryParse(ReadOnlySpan<char> input, out Guid result) =>
            TryParse(input.ToString(), out result);

        /// <summary>Turns the order in memory into that in text, and back.</summary>
        private static byte[] Swapped(byte[] bytes)
        {
            bytes.AsSpan(0, 4).Reverse();
            bytes.AsSpan(4, 2).Reverse();
            bytes.AsSpan(6, 2).Reverse();
            return bytes;
        }

        private static string Pattern(string format)
        {
            const string Groups = "........-....-....-....-............";
            switch (format?.ToUpperInvariant())
            {
                case "D":
                    return Groups;
                case "N":
                    return new string('.', 2 * Size);
                case "B":
                    return "{" + Groups + "}";
                case "P":
                    return "(" + Groups + ")";
                case "X":
                    return "{0x........,0x....,0x....,{0x..,0x..,0x..,0x..,0x..,0x..,0x..,0x..}}";
                default:
                    return null;
            }
        }
    }
}
