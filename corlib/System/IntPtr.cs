using System.Globalization;

namespace System
{
    [Serializable]
    public unsafe struct IntPtr : IComparable, ISpanFormattable, IComparable<IntPtr>, IEquatable<IntPtr>
    {
        public static readonly IntPtr Zero;

        private readonly void* _value;

        public IntPtr(int value) => _value = (void*)value;
        public IntPtr(long value) => _value = (void*)value;
        public IntPtr(void* value) => _value = value;

        public static int Size => sizeof(void*);
        public static IntPtr MaxValue => Size == 8 ? (IntPtr)long.MaxValue : (IntPtr)int.MaxValue;
        public static IntPtr MinValue => Size == 8 ? (IntPtr)long.MinValue : (IntPtr)int.MinValue;

        public int ToInt32() => checked((int)ToInt64());
        public long ToInt64() => sizeof(void*) == 8 ? (long)_value : (int)_value;
        public void* ToPointer() => _value;
        public static explicit operator IntPtr(int value) => new IntPtr(value);
        public static explicit operator IntPtr(long value) => new IntPtr(value);
        public static explicit operator IntPtr(void* value) => new IntPtr(value);
        public static explicit operator int(IntPtr value) => value.ToInt32();
        public static explicit operator long(IntPtr value) => value.ToInt64();
        public static explicit operator void*(IntPtr value) => value._value;
        public static bool operator ==(IntPtr value1, IntPtr value2) => value1._value == value2._value;
        public static bool operator !=(IntPtr value1, IntPtr value2) => value1._value != value2._value;
        public static IntPtr operator +(IntPtr pointer, int offset) => new IntPtr((byte*)pointer._value + offset);
        public static IntPtr operator -(IntPtr pointer, int offset) => new IntPtr((byte*)pointer._value - offset);
        public static IntPtr Add(IntPtr pointer, int offset) => pointer + offset;
        public static IntPtr Subtract(IntPtr pointer, int offset) => pointer - offset;
        public int CompareTo(IntPtr value) => ToInt64().CompareTo(value.ToInt64());
        public int CompareTo(object value) => value == null ? 1 : CompareTo(Throw.UnlessOfType<IntPtr>(value));
        public bool Equals(IntPtr other) => _value == other._value;
        public override bool Equals(object obj) => obj is IntPtr && Equals((IntPtr)obj);
        public override int GetHashCode() => ToInt64().GetHashCode();
        public override string ToString() => ToInt64().ToString();
        public string ToString(string format) => ToInt64().ToString(format);
        public string ToString(string format, IFormatProvider provider) => ToInt64().ToString(format, provider);
        public string ToString(IFormatProvider provider) => ToInt64().ToString(provider);
        public bool TryFormat(Span<char> destination, out int charsWritten,
            ReadOnlySpan<char> format = default(ReadOnlySpan<char>), IFormatProvider provider = null) =>
            ToInt64().TryFormat(destination, out charsWritten, format, provider);
        public static IntPtr Parse(string s) => Parse(s, NumberStyles.Integer, null);
        public static IntPtr Parse(string s, NumberStyles style) => Parse(s, style, null);
        public static IntPtr Parse(string s, IFormatProvider provider) => Parse(s, NumberStyles.Integer, provider);
        public static IntPtr Parse(string s, NumberStyles style, IFormatProvider provider) =>
            (IntPtr)long.Parse(s, style, provider);

        public static bool TryParse(string s, out IntPtr result)
        {
            bool isValid = long.TryParse(s, out long value);
            result = (IntPtr)value;
            return isValid;
        }

        public static IntPtr Min(IntPtr x, IntPtr y) => Math.Min(x, y);
        public static IntPtr Max(IntPtr x, IntPtr y) => Math.Max(x, y);
        public static IntPtr Clamp(IntPtr value, IntPtr min, IntPtr max) => Math.Clamp(value, min, max);
        public static IntPtr Abs(IntPtr value) => Math.Abs(value);
    }
}
