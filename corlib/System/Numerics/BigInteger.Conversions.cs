using System.Linq;
using System.Runtime.InteropServices;

namespace System.Numerics
{
    public partial struct BigInteger
    {
        public BigInteger(int value) : this((long)value) { }
        public BigInteger(uint value) : this((ulong)value) { }
        public BigInteger(long value) : this(Magnitude.Of((ulong)(value < 0 ? -value : value)), value < 0) { }
        public BigInteger(ulong value) : this(Magnitude.Of(value), false) { }
        public BigInteger(float value) : this((double)value) { }
        public BigInteger(byte[] value) : this(new ReadOnlySpan<byte>(Throw.NotNull(value, nameof(value)))) { }
        public BigInteger(decimal value) => this = new BigInteger(Magnitude.Trimmed(Array.ConvertAll(
            decimal.GetBits(decimal.Truncate(value)), word => (uint)word).AsSpan(0, 3).ToArray()), value < 0);

        public BigInteger(double value)
        {
            int excess = double.IsFinite(value) ? Math.Max(Math.ILogB(value), 60) - 60
                : throw new OverflowException("Only a finite number converts to a BigInteger.");
            this = new BigInteger((long)Math.ScaleB(value, -excess)) << excess;
        }

        public BigInteger(ReadOnlySpan<byte> value, bool isUnsigned = false, bool isBigEndian = false)
        {
            var words = new uint[value.Length / 4 + 1];
            Span<byte> bytes = MemoryMarshal.AsBytes(words.AsSpan());
            bytes.Fill(!isUnsigned && !value.IsEmpty && value[isBigEndian ? 0 : value.Length - 1] >= 0x80
                ? byte.MaxValue : byte.MinValue);
            value.CopyTo(bytes);
            bytes.Slice(0, isBigEndian ? value.Length : 0).Reverse();
            this = FromWords(words);
        }

        public static implicit operator BigInteger(sbyte value) => new BigInteger((long)value);
        public static explicit operator sbyte(BigInteger value) =>
            (sbyte)value.Within(sbyte.MinValue, (ulong)sbyte.MaxValue, "SByte");
        public static implicit operator BigInteger(byte value) => new BigInteger((long)value);
        public static explicit operator byte(BigInteger value) =>
            (byte)value.Within(byte.MinValue, (ulong)byte.MaxValue, "Byte");
        public static implicit operator BigInteger(short value) => new BigInteger((long)value);
        public static explicit operator short(BigInteger value) =>
            (short)value.Within(short.MinValue, (ulong)short.MaxValue, "Int16");
        public static implicit operator BigInteger(ushort value) => new BigInteger((long)value);
        public static explicit operator ushort(BigInteger value) =>
            (ushort)value.Within(ushort.MinValue, (ulong)ushort.MaxValue, "UInt16");
        public static implicit operator BigInteger(int value) => new BigInteger((long)value);
        public static explicit operator int(BigInteger value) =>
            (int)value.Within(int.MinValue, (ulong)int.MaxValue, "Int32");
        public static implicit operator BigInteger(uint value) => new BigInteger((long)value);
        public static explicit operator uint(BigInteger value) =>
            (uint)value.Within(uint.MinValue, (ulong)uint.MaxValue, "UInt32");
        public static implicit operator BigInteger(long value) => new BigInteger(value);
        public static explicit operator long(BigInteger value) =>
            (long)value.Within(long.MinValue, (ulong)long.MaxValue, "Int64");
        public static implicit operator BigInteger(ulong value) => new BigInteger(value);
        public static explicit operator ulong(BigInteger value) =>
            (ulong)value.Within(0, ulong.MaxValue, "UInt64");
        public static implicit operator BigInteger(char value) => new BigInteger((long)value);
        public static explicit operator char(BigInteger value) =>
            (char)value.Within(char.MinValue, (ulong)char.MaxValue, "Char");
        public static explicit operator BigInteger(float value) => new BigInteger(value);
        public static explicit operator BigInteger(double value) => new BigInteger(value);
        public static explicit operator BigInteger(decimal value) => new BigInteger(value);
        public static explicit operator float(BigInteger value) => (float)(double)value;
        public static explicit operator decimal(BigInteger value) =>
            value.Digits.Length > 3 ? throw Throw.Overflow("Decimal") : new decimal((int)Magnitude.At(value.Digits,
            0), (int)Magnitude.At(value.Digits, 1), (int)Magnitude.At(value.Digits, 2), value._isNegative, 0);

        /// <summary>As in .NET, the bits that do not fit are dropped and not rounded.</summary>
        public static explicit operator double(BigInteger value)
        {
            int excess = (int)Math.Clamp(Magnitude.BitLength(value.Digits) - 53, 0, 2000);
            return value.Sign * (excess == 2000 ? double.PositiveInfinity
                : Math.ScaleB((ulong)(Abs(value) >> excess), excess));
        }

        public byte[] ToByteArray() => ToByteArray(false, false);
        public int GetByteCount(bool isUnsigned = false) =>
            isUnsigned && _isNegative ? throw new OverflowException(
            "A negative number cannot be written as unsigned.")
            : (int)Math.Max((GetBitLength() + (isUnsigned ? 7 : 8)) / 8, 1);

        public byte[] ToByteArray(bool isUnsigned = false, bool isBigEndian = false)
        {
            Span<byte> bytes = MemoryMarshal.AsBytes(Words(Digits.Length + 1).AsSpan())
                .Slice(0, GetByteCount(isUnsigned));
            bytes.Slice(0, isBigEndian ? bytes.Length : 0).Reverse();
            return bytes.ToArray();
        }

        private ulong Within(long min, ulong max, string typeName)
        {
            ulong bits = this >= min && this <= max ? (ulong)Magnitude.At(Digits, 1) << 32 | Magnitude.At(Digits, 0)
                : throw Throw.Overflow(typeName);
            return _isNegative ? 0 - bits : bits;
        }
    }
}
