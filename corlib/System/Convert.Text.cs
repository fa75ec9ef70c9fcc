using System.Globalization;
using System.Text;

namespace System
{
    public static partial class Convert
    {
        private const string Base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        private const int Base64LineBytes = 57;

        public static string ToString(object value) => ToString(value, null);

        public static string ToString(object value, IFormatProvider provider) => value is IConvertible
            ? ((IConvertible)value).ToString(provider) : value == null ? "" : Defaults.Format(value, null, provider);

        public static string ToString(bool value) => value.ToString();
        public static string ToString(bool value, IFormatProvider provider) => value.ToString(provider);
        public static string ToString(char value) => value.ToString();
        public static string ToString(char value, IFormatProvider provider) => value.ToString(provider);
        public static string ToString(sbyte value) => value.ToString();
        public static string ToString(sbyte value, IFormatProvider provider) => value.ToString(provider);
        public static string ToString(byte value) => value.ToString();
        public static string ToString(byte value, IFormatProvider provider) => value.ToString(provider);
        public static string ToString(short value) => value.ToString();
        public static string ToString(short value, IFormatProvider provider) => value.ToString(provider);
        public static string ToString(ushort value) => value.ToString();
        public static string ToString(ushort value, IFormatProvider provider) => value.ToString(provider);
        public static string ToString(int value) => value.ToString();
        public static string ToString(int value, IFormatProvider provider) => value.ToString(provider);
        public static string ToString(uint value) => value.ToString();
        public static string ToString(uint value, IFormatProvider provider) => value.ToString(provider);
        public static string ToString(long value) => value.ToString();
        public static string ToString(long value, IFormatProvider provider) => value.ToString(provider);
        public static string ToString(ulong value) => value.ToString();
        public static string ToString(ulong value, IFormatProvider provider) => value.ToString(provider);
        public static string ToString(float value) => value.ToString();
        public static string ToString(float value, IFormatProvider provider) => value.ToString(provider);
        public static string ToString(double value) => value.ToString();
        public static string ToString(double value, IFormatProvider provider) => value.ToString(provider);
        public static string ToString(decimal value) => value.ToString();
        public static string ToString(decimal value, IFormatProvider provider) => value.ToString(provider);
        public static string ToString(DateTime value) => value.ToString();
        public static string ToString(DateTime value, IFormatProvider provider) => value.ToString(provider);
        public static string ToString(string value) => value;
        public static string ToString(string value, IFormatProvider provider) => value;
        public static string ToString(byte value, int toBase) => ToString((long)value, toBase);

        public static string ToString(short value, int toBase) =>
            ToString(toBase == 10 ? (long)value : (ushort)value, toBase);

        public static string ToString(int value, int toBase) =>
            ToString(toBase == 10 ? (long)value : (uint)value, toBase);

        public static string ToString(long value, int toBase) =>
            CheckedBase(toBase) == 10 ? value.ToString() : IntegerText.InRadix((ulong)value, toBase, false);

        public static sbyte ToSByte(string value, int fromBase) =>
            CheckedBase(fromBase) == 10 ? ToSByte(value) : (sbyte)ReadBits(value, fromBase, 8);

        public static byte ToByte(string value, int fromBase) =>
            CheckedBase(fromBase) == 10 ? ToByte(value) : (byte)ReadBits(value, fromBase, 8);

        public static short ToInt16(string value, int fromBase) =>
            CheckedBase(fromBase) == 10 ? ToInt16(value) : (short)ReadBits(value, fromBase, 16);

        public static ushort ToUInt16(string value, int fromBase) =>
            CheckedBase(fromBase) == 10 ? ToUInt16(value) : (ushort)ReadBits(value, fromBase, 16);

        public static int ToInt32(string value, int fromBase) =>
            CheckedBase(fromBase) == 10 ? ToInt32(value) : (int)ReadBits(value, fromBase, 32);

        public static uint ToUInt32(string value, int fromBase) =>
            CheckedBase(fromBase) == 10 ? ToUInt32(value) : (uint)ReadBits(value, fromBase, 32);

        public static long ToInt64(string value, int fromBase) =>
            CheckedBase(fromBase) == 10 ? ToInt64(value) : (long)ReadBits(value, fromBase, 64);

        public static ulong ToUInt64(string value, int fromBase) =>
            CheckedBase(fromBase) == 10 ? ToUInt64(value) : (ulong)ReadBits(value, fromBase, 64);

        public static string ToHexString(byte[] inArray) =>
            ToHexString(new ReadOnlySpan<byte>(Throw.NotNull(inArray, nameof(inArray))));

        public static string ToHexString(byte[] inArray, int offset, int length) =>
            ToHexString(new ReadOnlySpan<byte>(Throw.NotNull(inArray, nameof(inArray)), offset, length));

        public static string ToHexString(ReadOnlySpan<byte> bytes)
        {
            var text = new StringBuilder(2 * bytes.Length);
            for (int i = 0; i < bytes.Length; i++)
            {
                text.Append("0123456789ABCDEF"[bytes[i] >> 4]).Append("0123456789ABCDEF"[bytes[i] & 15]);
            }
            return text.ToString();
        }

        public static string ToHexStringLower(byte[] inArray) => ToHexString(inArray).ToLowerInvariant();

        public static byte[] FromHexString(string s)
        {
            if (Throw.NotNull(s, nameof(s)).Length % 2 != 0)
            {
                throw new FormatException("Hexadecimal text needs an even number of digits.");
            }
            var bytes = new byte[s.Length / 2];
            for (int i = 0; i < bytes.Length; i++)
            {
                bytes[i] = byte.Parse(s.AsSpan(2 * i, 2), NumberStyles.AllowHexSpecifier);
            }
            return bytes;
        }

        public static string ToBase64String(byte[] inArray) => ToBase64String(inArray, Base64FormattingOptions.None);

        public static string ToBase64String(byte[] inArray, Base64FormattingOptions options) =>
            ToBase64String(inArray, 0, Throw.NotNull(inArray, nameof(inArray)).Length, options);

        public static string ToBase64String(byte[] inArray, int offset, int length) =>
            ToBase64String(inArray, offset, length, Base64FormattingOptions.None);

        public static string ToBase64String(byte[] inArray, int offset, int length, Base64FormattingOptions options) =>
            ToBase64String(new ReadOnlySpan<byte>(Throw.NotNull(inArray, nameof(inArray)), offset, length), options);

        public static unsafe string ToBase64String(ReadOnlySpan<byte> bytes,
            Base64FormattingOptions options = Base64FormattingOptions.None)
        {
            int lineSize = options == Base64FormattingOptions.InsertLineBreaks ? Base64LineBytes : int.MaxValue;
            string text =
                string.Allocate(checked((int)((bytes.Length + 2L) / 3 * 4 + (bytes.Length - 1) / lineSize * 2)));
            char* next = text.Data;
            char* digits = Base64Digits.Data;
            for (int i = 0, lineEnd = lineSize; i < bytes.Length; i += 3, next += 4)
            {
                if (i == lineEnd)
                {
                    *next++ = '\r';
                    *next++ = '\n';
                    lineEnd += lineSize;
                }
                int count = bytes.Length - i;
                int group = (bytes[i] << 16) | (count > 1 ? bytes[i + 1] << 8 : 0) | (count > 2 ? bytes[i + 2] : 0);
                next[0] = digits[group >> 18];
                next[1] = digits[(group >> 12) & 63];
                next[2] = count > 1 ? digits[(group >> 6) & 63] : '=';
                next[3] = count > 2 ? digits[group & 63] : '=';
            }
            return text;
        }

        public static byte[] FromBase64CharArray(char[] inArray, int offset, int length) =>
            FromBase64String(new string(inArray, offset, length));

        public static byte[] FromBase64String(string s)
        {
            var bytes = new byte[Throw.NotNull(s, nameof(s)).Length * 3L / 4];
            sbyte[] values = Base64Values.ByCharacter;
            int digitCount = 0;
            int padding = 0;
            int pending = 0;
            int size = 0;
            foreach (char unit in s)
            {
                int value = unit < values.Length ? values[unit] : -1;
                if (value >= 0 && padding == 0)
                {
                    pending = (pending << 6) | value;
                    if ((digitCount++ & 3) != 0)
                    {
                        bytes[size++] = (byte)(pending >> (-2 * digitCount & 7));
                    }
                }
                else
                {
                    padding += unit == '=' ? 1 : " \t\r\n".Contains(unit) ? 0 : throw BadBase64();
                }
            }
            Array.Resize(ref bytes, padding <= 2 && (digitCount + padding) % 4 == 0 ? size : throw BadBase64());
            return bytes;
        }

        public static byte[] FromHexString(ReadOnlySpan<char> chars) => FromHexString(chars.ToString());
        public static string ToHexStringLower(ReadOnlySpan<byte> bytes) => ToHexString(bytes).ToLowerInvariant();

        public static int ToBase64CharArray(byte[] inArray, int offsetIn, int length, char[] outArray, int offsetOut)
        {
            string text = ToBase64String(inArray, offsetIn, length);
            text.CopyTo(0, outArray, text == "" ? 0 : offsetOut, text.Length);
            return text.Length;
        }

        public static bool TryFromBase64String(string s, Span<byte> bytes, out int bytesWritten)
        {
            bytesWritten = 0;
            try
            {
                byte[] decoded = FromBase64String(s);
                bool fits = decoded.AsSpan().TryCopyTo(bytes);
                bytesWritten = fits ? decoded.Length : 0;
                return fits;
            }
            catch (FormatException)
            {
                return false;
            }
        }

        public static bool TryFromBase64Chars(ReadOnlySpan<char> chars, Span<byte> bytes, out int bytesWritten) =>
            TryFromBase64String(chars.ToString(), bytes, out bytesWritten);
        public static bool TryToBase64Chars(ReadOnlySpan<byte> bytes, Span<char> chars, out int charsWritten,
            Base64FormattingOptions options = Base64FormattingOptions.None) =>
            ToBase64String(bytes, options).TryCopyTo(chars, out charsWritten);
        public static bool TryToHexString(ReadOnlySpan<byte> source, Span<char> destination, out int charsWritten) =>
            ToHexString(source).TryCopyTo(destination, out charsWritten);
        public static bool TryToHexStringLower(ReadOnlySpan<byte> source, Span<char> destination,
            out int charsWritten) => ToHexStringLower(source).TryCopyTo(destination, out charsWritten);
        public static string ToHexStringLower(byte[] inArray, int offset, int length) =>
            ToHexString(inArray, offset, length).ToLowerInvariant();

        private static int CheckedBase(int radix) => radix == 2 || radix == 8 || radix == 10 || radix == 16 ? radix
            : throw new ArgumentException("The base has to be 2, 8, 10 or 16.");

        private static ulong ReadBits(string value, int radix, int width)
        {
            if (value == null)
            {
                return 0;
            }
            if (value.StartsWith('-'))
            {
                Throw.Argument("Only a number in base 10 can have a minus sign.");
            }
            ReadOnlySpan<char> digits = value.AsSpan(value.StartsWith('+') ? 1 : 0);
            ParseStatus status = NumberParser.ReadMagnitude(radix == 16 &&
                digits.StartsWith("0x", StringComparison.OrdinalIgnoreCase) ? digits.Slice(2)
                : digits, radix, ulong.MaxValue >> (64 - width), out ulong bits);
            return status == ParseStatus.Done ? bits
                : throw (status == ParseStatus.Overflow ? new OverflowException() : NumberParser.BadFormat(value));
        }

        private static Exception BadBase64() => new FormatException(
            "The text is not Base64: a character, the length or the padding is wrong.");

        private static class Base64Values
        {
            public static readonly sbyte[] ByCharacter = Tabulate();

            private static sbyte[] Tabulate()
            {
                var values = new sbyte[128];
                for (int i = 0; i < values.Length; i++)
                {
                    values[i] = (sbyte)Base64Digits.IndexOf((char)i);
                }
                return values;
            }
        }
    }
}
