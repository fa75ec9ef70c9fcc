using System.Buffers;
using System.Collections;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Text;

namespace System
{
    [Serializable]
    public sealed unsafe partial class String : IComparable, IConvertible, ICloneable, IEnumerable<char>,
        IComparable<string>, IEquatable<string>
    {
        public static readonly string Empty = "";

        // The engine lays these out. The other characters, and then a zero, follow the first.
        private readonly int _length;
        private char _first;

        // The engine turns each constructor into a call of the Construct with the same parameters.
        [Intrinsic]
        public extern String(char c, int count);

        [Intrinsic]
        public extern String(char[] value);

        [Intrinsic]
        public extern String(char[] value, int startIndex, int length);

        [Intrinsic]
        public extern String(ReadOnlySpan<char> value);

        [Intrinsic]
        public extern String(char* value);

        [Intrinsic]
        public extern String(char* value, int startIndex, int length);

        [Intrinsic]
        public extern String(sbyte* value);

        [Intrinsic]
        public extern String(sbyte* value, int startIndex, int length);

        [Intrinsic]
        public extern String(sbyte* value, int startIndex, int length, Encoding enc);

        public extern int Length { [Intrinsic] get; }

        [IndexerName("Chars")]
        public extern char this[int index] { [Intrinsic] get; }
        internal char* Data => (char*)Unsafe.AsPointer(ref _first);

        public static implicit operator ReadOnlySpan<char>(string value) => value.AsSpan();
        public static bool operator ==(string a, string b) => Equals(a, b);
        public static bool operator !=(string a, string b) => !Equals(a, b);
        public static bool IsNullOrEmpty(string value) => (object)value == null || value.Length == 0;
        public static bool IsNullOrWhiteSpace(string value) => value.AsSpan().IsWhiteSpace();
        public static string Intern(string str) => Intern(Throw.NotNull(str, nameof(str)), true);
        public static string IsInterned(string str) => Intern(Throw.NotNull(str, nameof(str)), false);
        public static string Copy(string str) => Copy(Throw.NotNull(str, nameof(str)).Data, str.Length);

        public static string Create<TState>(int length, TState state, SpanAction<char, TState> action)
        {
            Throw.IfNull(action, nameof(action));
            Throw.IfNegative(length, nameof(length));
            string text = Allocate(length);
            action(text.Writable, state);
            return text;
        }

        public static string Create(IFormatProvider provider, ref DefaultInterpolatedStringHandler handler) =>
            handler.ToStringAndClear();

        public object Clone() => this;
        public StringRuneEnumerator EnumerateRunes() => new StringRuneEnumerator(this);

        public string Normalize() => Normalize(NormalizationForm.FormC);
        public string Normalize(NormalizationForm normalizationForm) => Normalizer.Normalize(this, normalizationForm);
        public bool IsNormalized() => IsNormalized(NormalizationForm.FormC);
        public bool IsNormalized(NormalizationForm normalizationForm) => Normalize(normalizationForm) == this;
        public override string ToString() => this;
        public string ToString(IFormatProvider provider) => this;
        public ref char GetPinnableReference() => ref _first;
        public char[] ToCharArray() => this.AsSpan().ToArray();
        public char[] ToCharArray(int startIndex, int length) => this.AsSpan(startIndex, length).ToArray();
        public void CopyTo(Span<char> destination) => this.AsSpan().CopyTo(destination);
        public bool TryCopyTo(Span<char> destination) => this.AsSpan().TryCopyTo(destination);

        public void CopyTo(int sourceIndex, char[] destination, int destinationIndex, int count) =>
            this.AsSpan(sourceIndex, count).CopyTo(new Span<char>(Throw.NotNull(destination, nameof(destination)),
            destinationIndex, count));

        public CharEnumerator GetEnumerator() => new CharEnumerator(this);
        IEnumerator<char> IEnumerable<char>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
        public TypeCode GetTypeCode() => TypeCode.String;

        public static string Create(IFormatProvider provider, Span<char> initialBuffer,
            ref DefaultInterpolatedStringHandler handler) => handler.ToStringAndClear();

        bool IConvertible.ToBoolean(IFormatProvider provider) => Convert.ToBoolean(this);
        char IConvertible.ToChar(IFormatProvider provider) => Convert.ToChar(this);
        sbyte IConvertible.ToSByte(IFormatProvider provider) => Convert.ToSByte(this);
        byte IConvertible.ToByte(IFormatProvider provider) => Convert.ToByte(this);
        short IConvertible.ToInt16(IFormatProvider provider) => Convert.ToInt16(this);
        ushort IConvertible.ToUInt16(IFormatProvider provider) => Convert.ToUInt16(this);
        int IConvertible.ToInt32(IFormatProvider provider) => Convert.ToInt32(this);
        uint IConvertible.ToUInt32(IFormatProvider provider) => Convert.ToUInt32(this);
        long IConvertible.ToInt64(IFormatProvider provider) => Convert.ToInt64(this);
        ulong IConvertible.ToUInt64(IFormatProvider provider) => Convert.ToUInt64(this);
        float IConvertible.ToSingle(IFormatProvider provider) => Convert.ToSingle(this);
        double IConvertible.ToDouble(IFormatProvider provider) => Convert.ToDouble(this);
        decimal IConvertible.ToDecimal(IFormatProvider provider) => Convert.ToDecimal(this);
        DateTime IConvertible.ToDateTime(IFormatProvider provider) => Convert.ToDateTime(this);
        object IConvertible.ToType(Type type, IFormatProvider provider) => Convert.ToType(this, type, provider);

        private Span<char> Writable => new Span<char>(ref _first, Length);

        internal bool TryCopyTo(Span<char> destination, out int written)
        {
            bool fits = TryCopyTo(destination);
            written = fits ? Length : 0;
            return fits;
        }

        internal static string Copy(char* first, int length)
        {
            if (length == 0)
            {
                return "";
            }
            string text = Allocate(length);
            Move(text.Data, first, length);
            return text;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static void Move(char* to, char* from, int count) =>
            Buffer.Move(to, from, Buffer.SizeOf<char>(count));

        /// <summary>Makes a string of zeros, for the caller to fill before anyone else sees it.</summary>
        [MethodImpl(MethodImplOptions.InternalCall)]
        internal static extern string Allocate(int length);

        [MethodImpl(MethodImplOptions.InternalCall)]
        internal static extern string FromUtf8(void* terminated);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern string Intern(string text, bool shouldAdd);

        private static string Construct(char c, int count)
        {
            Throw.IfNegative(count, nameof(count));
            string text = count == 0 ? "" : Allocate(count);
            text.Writable.Fill(c);
            return text;
        }

        private static string Construct(char[] value) => Construct(new ReadOnlySpan<char>(value));

        private static string Construct(char[] value, int startIndex, int length) =>
            Construct(new ReadOnlySpan<char>(Throw.NotNull(value, nameof(value)), startIndex, length));

        private static string Construct(ReadOnlySpan<char> value) => Copy((char*)value.Pointer, value.Length);

        private static string Construct(char* value)
        {
            int length = 0;
            while (value != null && value[length] != 0)
            {
                length++;
            }
            return Copy(value, length);
        }

        private static string Construct(char* value, int startIndex, int length)
        {
            Throw.IfNegative(startIndex, nameof(startIndex));
            Throw.IfNegative(length, nameof(length));
            return Copy(value + startIndex, length);
        }

        private static string Construct(sbyte* value) => FromUtf8(value) ?? "";

        private static string Construct(sbyte* value, int startIndex, int length) =>
            Construct(value, startIndex, length, null);

        private static string Construct(sbyte* value, int startIndex, int length, Encoding enc)
        {
            Throw.IfNegative(startIndex, nameof(startIndex));
            return (enc ?? Encoding.UTF8).GetString((byte*)value + startIndex, length);
        }
    }
}
