using System.Reflection;
using System.Runtime.CompilerServices;

namespace System
{
    [Serializable]
    public abstract unsafe class Enum : ValueType, IComparable, IConvertible, ISpanFormattable
    {
        private EnumInfo Info => EnumInfo.Of(GetType());
        private ulong Bits => Info.Read(this);

        public static Type GetUnderlyingType(Type enumType) => EnumInfo.Of(enumType).UnderlyingType;
        public static string[] GetNames(Type enumType) => (string[])EnumInfo.Of(enumType).Names.Clone();
        public static string GetName(Type enumType, object value) => EnumInfo.Of(enumType).NameOf(IntegerBits(value));

        public static Array GetValues(Type enumType)
        {
            ulong[] values = EnumInfo.Of(enumType).Values;
            Array all = Array.CreateInstance(enumType, values.Length);
            for (int i = 0; i < values.Length; i++)
            {
                all.SetValue(ToObject(enumType, values[i]), i);
            }
            return all;
        }

        public static bool IsDefined(Type enumType, object value)
        {
            EnumInfo info = EnumInfo.Of(enumType);
            if (Throw.NotNull(value, nameof(value)) is string)
            {
                return Array.IndexOf(info.Names, (string)value) >= 0;
            }
            return info.NameOf(OwnBits(enumType, value)) != null;
        }

        public static string Format(Type enumType, object value, string format) =>
            EnumInfo.Of(enumType).Format(OwnBits(enumType, Throw.NotNull(value, nameof(value))), Throw.NotNull(format,
            nameof(format)) != "" ? format : throw new FormatException("An enum needs a format of one letter."));

        public static object ToObject(Type enumType, object value) => ToObject(enumType, IntegerBits(value));
        public static object ToObject(Type enumType, sbyte value) => ToObject(enumType, (ulong)value);
        public static object ToObject(Type enumType, byte value) => ToObject(enumType, (ulong)value);
        public static object ToObject(Type enumType, short value) => ToObject(enumType, (ulong)value);
        public static object ToObject(Type enumType, ushort value) => ToObject(enumType, (ulong)value);
        public static object ToObject(Type enumType, int value) => ToObject(enumType, (ulong)value);
        public static object ToObject(Type enumType, uint value) => ToObject(enumType, (ulong)value);
        public static object ToObject(Type enumType, long value) => ToObject(enumType, (ulong)value);

        public static object ToObject(Type enumType, ulong value)
        {
            EnumInfo.Of(enumType);
            return NativeType.Box(enumType.TypeHandle.Value, &value);
        }

        public static object Parse(Type enumType, string value) => Parse(enumType, value, false);

        public static object Parse(Type enumType, string value, bool ignoreCase)
        {
            ParseStatus status =
                EnumInfo.Of(enumType).Parse(Throw.NotNull(value, nameof(value)), ignoreCase, out ulong bits);
            if (status == ParseStatus.Overflow)
            {
                throw Throw.Overflow(GetUnderlyingType(enumType).Name);
            }
            return status == ParseStatus.Done ? ToObject(enumType, bits)
                : throw new ArgumentException("The enum has no member '" + value + "' is unknown.");
        }

        public static bool TryParse(Type enumType, string value, out object result) =>
            TryParse(enumType, value, false, out result);

        public static bool TryParse(Type enumType, string value, bool ignoreCase, out object result)
        {
            result = EnumInfo.Of(enumType).Parse(value ?? "", ignoreCase, out ulong bits) == ParseStatus.Done
                ? ToObject(enumType, bits) : null;
            return result != null;
        }

        public static string[] GetNames<TEnum>() where TEnum : struct => GetNames(typeof(TEnum));
        public static TEnum[] GetValues<TEnum>() where TEnum : struct => (TEnum[])GetValues(typeof(TEnum));
        public static string GetName<TEnum>(TEnum value) where TEnum : struct => GetName(typeof(TEnum), value);
        public static bool IsDefined<TEnum>(TEnum value) where TEnum : struct => GetName(value) != null;
        public static TEnum Parse<TEnum>(string value) where TEnum : struct => Parse<TEnum>(value, false);

        public static TEnum Parse<TEnum>(string value, bool ignoreCase) where TEnum : struct =>
            (TEnum)Parse(typeof(TEnum), value, ignoreCase);

        public static bool TryParse<TEnum>(string value, out TEnum result) where TEnum : struct =>
            TryParse(value, false, out result);

        public static TEnum Parse<TEnum>(ReadOnlySpan<char> value) where TEnum : struct => Parse<TEnum>(value, false);

        public static TEnum Parse<TEnum>(ReadOnlySpan<char> value, bool ignoreCase) where TEnum : struct =>
            (TEnum)Parse(typeof(TEnum), value.ToString(), ignoreCase);

        public static bool TryParse<TEnum>(ReadOnlySpan<char> value, out TEnum result) where TEnum : struct =>
            TryParse(value.ToString(), false, out result);

        public static bool TryParse<TEnum>(string value, bool ignoreCase, out TEnum result) where TEnum : struct
        {
            bool isValid = TryParse(typeof(TEnum), value, ignoreCase, out object boxed);
            result = isValid ? (TEnum)boxed : default(TEnum);
            return isValid;
        }

        public bool HasFlag(Enum flag)
        {
            ulong wanted = Alike(Throw.NotNull(flag, nameof(flag))).Bits;
            return (Bits & wanted) == wanted;
        }

        public int CompareTo(object target) => target == null ? 1 : Info.IsSigned
            ? ((long)Bits).CompareTo((long)Alike(target).Bits) : Bits.CompareTo(Alike(target).Bits);

        public override bool Equals(object obj) =>
            obj != null && RuntimeHelpers.ClassOf(obj) == RuntimeHelpers.ClassOf(this) && Bits == ((Enum)obj).Bits;

        public override int GetHashCode() => Underlying.GetHashCode();
        public override string ToString() => Info.Format(Bits, null);
        public string ToString(string format) => Info.Format(Bits, format);
        public string ToString(IFormatProvider provider) => ToString();
        public string ToString(string format, IFormatProvider provider) => ToString(format);
        public static bool TryFormat<TEnum>(TEnum value, Span<char> destination, out int charsWritten,
            ReadOnlySpan<char> format = default(ReadOnlySpan<char>)) where TEnum : struct =>
            Defaults.Format(value, format.ToString(), null).TryCopyTo(destination, out charsWritten);
        bool ISpanFormattable.TryFormat(Span<char> destination, out int charsWritten, ReadOnlySpan<char> format,
            IFormatProvider provider) => ToString(format.ToString()).TryCopyTo(destination, out charsWritten);
        public TypeCode GetTypeCode() => Type.GetTypeCode(Info.UnderlyingType);

        public static Array GetValuesAsUnderlyingType(Type enumType)
        {
            Array values = GetValues(enumType);
            Array numbers = Array.CreateInstance(GetUnderlyingType(enumType), values.Length);
            Buffer.BlockCopy(values, 0, numbers, 0, Buffer.ByteLength(values));
            return numbers;
        }

        public static Array GetValuesAsUnderlyingType<TEnum>() where TEnum : struct =>
            GetValuesAsUnderlyingType(typeof(TEnum));

        public static bool TryParse<TEnum>(ReadOnlySpan<char> value, bool ignoreCase, out TEnum result)
            where TEnum : struct => TryParse(value.ToString(), ignoreCase, out result);

        bool IConvertible.ToBoolean(IFormatProvider provider) => Convert.ToBoolean(Underlying);
        char IConvertible.ToChar(IFormatProvider provider) => Convert.ToChar(Underlying);
        sbyte IConvertible.ToSByte(IFormatProvider provider) => Convert.ToSByte(Underlying);
        byte IConvertible.ToByte(IFormatProvider provider) => Convert.ToByte(Underlying);
        short IConvertible.ToInt16(IFormatProvider provider) => Convert.ToInt16(Underlying);
        ushort IConvertible.ToUInt16(IFormatProvider provider) => Convert.ToUInt16(Underlying);
        int IConvertible.ToInt32(IFormatProvider provider) => Convert.ToInt32(Underlying);
        uint IConvertible.ToUInt32(IFormatProvider provider) => Convert.ToUInt32(Underlying);
        long IConvertible.ToInt64(IFormatProvider provider) => Convert.ToInt64(Underlying);
        ulong IConvertible.ToUInt64(IFormatProvider provider) => Convert.ToUInt64(Underlying);
        float IConvertible.ToSingle(IFormatProvider provider) => Convert.ToSingle(Underlying);
        double IConvertible.ToDouble(IFormatProvider provider) => Convert.ToDouble(Underlying);
        decimal IConvertible.ToDecimal(IFormatProvider provider) => Convert.ToDecimal(Underlying);
        DateTime IConvertible.ToDateTime(IFormatProvider provider) => Convert.ToDateTime(Underlying);
        object IConvertible.ToType(Type type, IFormatProvider provider) => Convert.ToType(this, type, provider);

        internal object Underlying =>
            NativeType.Box(Info.UnderlyingType.TypeHandle.Value, Unsafe.AsPointer(ref RuntimeHelpers.DataOf(this)));

        /// <summary>Returns the bits of an enum without boxing it.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static long BitsOf<T>(T value)
        {
            if (Unsafe.SizeOf<T>() == 4)
            {
                return Unsafe.As<T, int>(ref value);
            }
            return Unsafe.SizeOf<T>() == 1 ? Unsafe.As<T, byte>(ref value) : Unsafe.SizeOf<T>() == 2
                ? Unsafe.As<T, ushort>(ref value) : Unsafe.As<T, long>(ref value);
        }

        /// <summary>Returns what the underlying number's GetHashCode does, without a box.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static int HashOf<T>(T value)
        {
            long bits = BitsOf(value);
            int spare = RuntimeHelpers.IsSmallAndSigned<T>() ? 32 - 8 * Unsafe.SizeOf<T>() : 0;
            return Unsafe.SizeOf<T>() == 8 ? bits.GetHashCode() : (int)bits << spare >> spare;
        }

        internal static ulong IntegerBits(object value)
        {
            TypeCode code = Convert.GetTypeCode(Throw.NotNull(value, nameof(value)));
            if (code < TypeCode.Boolean || code > TypeCode.UInt64)
            {
                Throw.Argument("The value has to be an enum or an integer.",
                    nameof(value));
            }
            return code == TypeCode.UInt64 ? Convert.ToUInt64(value) : (ulong)Convert.ToInt64(value);
        }

        private static ulong OwnBits(Type enumType, object value) => value.GetType() == enumType ||
            value.GetType() == GetUnderlyingType(enumType) ? IntegerBits(value) : throw Mismatch(value, enumType);

        private Enum Alike(object other) => RuntimeHelpers.ClassOf(other) == RuntimeHelpers.ClassOf(this) ? (Enum)other
            : throw Mismatch(other, GetType());

        private static Exception Mismatch(object value, Type enumType) =>
            new ArgumentException("The value is a '" +
            value.GetType() + "', but the enum is '" + enumType + "'.");

        /// <summary>The engine calls this for HasFlag.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static bool Includes<T>(T value, T flag) => (BitsOf(value) & BitsOf(flag)) == BitsOf(flag);
    }
}
