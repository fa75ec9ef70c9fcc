using System.Globalization;

namespace System
{
    [Serializable]
    public unsafe struct UIntPtr : IComparable, ISpanFormattable, IComparable<UIntPtr>, IEquatable<UIntPtr>
    {
        public static readonly UIntPtr Zero;

        private readonly void* _value;

        public UIntPtr(uint value) => _value = (void*)value;
        public UIntPtr(ulong value) => _value = (void*)value;
        public UIntPtr(void* value) => _value = value;

        public static int Size => sizeof(void*);
        public static UIntPtr MaxValue => Size == 8 ? (UIntPtr)ulong.MaxValue : (UIntPtr)uint.MaxValue;
        public static UIntPtr MinValue => Size == 8 ? (UIntPtr)ulong.MinValue : (UIntPtr)uint.MinValue;

        public uint ToUInt32() => checked((uint)ToUInt64());
        public ulong ToUInt64() => sizeof(void*) == 8 ? (ulong)_value : (uint)_value;
        public void* ToPointer() => _value;
        public static explicit operator UIntPtr(uint value) => new UIntPtr(value);
        public static explicit operator UIntPtr(ulong value) => new UIntPtr(value);
        public static explicit operator UIntPtr(void* value) => new UIntPtr(value);
        public static explicit operator uint(UIntPtr value) => value.ToUInt32();
        public static explicit operator ulong(UIntPtr value) => value.ToUInt64();
        public static explicit operator void*(UIntPtr value) => value._value;
        public static bool operator ==(UIntPtr value1, UIntPtr value2) => value1._value == value2._value;
        public static bool operator !=(UIntPtr value1, UIntPtr value2) => value1._value != value2._value;
        public static UIntPtr operator +(UIntPtr pointer, int offset) => new UIntPtr((byte*)pointer._value + offset);
        public static UIntPtr operator -(UIntPtr pointer, int offset) => new UIntPtr((byte*)pointer._value - offset);
        public static UIntPtr Add(UIntPtr pointer, int offset) => pointer + offset;
        public static UIntPtr Subtract(UIntPtr pointer, int offset) => pointer - offset;
        public int CompareTo(UIntPtr value) => ToUInt64().CompareTo(value.ToUInt64());
        public int CompareTo(object value) => value == null ? 1 : CompareTo(Throw.UnlessOfType<UIntPtr>(value));
        public bool Equals(UIntPtr other) => _value == other._value;
        public override bool Equals(object obj) => obj is UIntPtr && Equals((UIntPtr)obj);
        public override int GetHashCode() => ToUInt64().GetHashCode();
        public override string ToString() => ToUInt64().ToString();
        public string ToString(string format) => ToUInt64().ToString(format);
        public string ToString(string format, IFormatProvider provider) => ToUInt64().ToString(format, provider);
        public string ToString(IFormatProvider provider) => ToUInt64().ToString(provider);
        public bool TryFormat(Span<char> destination, out int charsWritten,
            ReadOnlySpan<char> format = default(ReadOnlySpan<char>), IFormatProvider provider = null) =>
            ToUInt64().TryFormat(destination, out charsWritten, format, provider);
        public static UIntPtr Parse(string s) => Parse(s, NumberStyles.Integer, null);
        public static UIntPtr Parse(string s, NumberStyles style) => Parse(s, style, null);
        public static UIntPtr Parse(string s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
        public static UIntPtr Parse(string s, NumberStyles style, IFormatProvider provider) =>
            (UIntPtr)ulong.Parse(s, style, provider);

        public static bool TryParse(string s, out UIntPtr result)
        {
            bool isValid = ulong.TryParse(s, out ulong value);
            result = (UIntPtr)value;
            return isValid;
        }

        public static UIntPtr Min(UIntPtr x, UIntPtr y) => Math.Min(x, y);
        public static UIntPtr Max(UIntPtr x, UIntPtr y) => Math.Max(x, y);
        public static UIntPtr Clamp(UIntPtr value, UIntPtr min, UIntPtr max) => Math.Clamp(value, min, max);
    }
}
