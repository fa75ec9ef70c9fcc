namespace System
{
    public static partial class Convert
    {
        public static readonly object DBNull = System.DBNull.Value;

        public static bool ToBoolean(object value) => ToBoolean(value, null);

        public static bool ToBoolean(object value, IFormatProvider provider) =>
            value == null ? default(bool) : ((IConvertible)value).ToBoolean(provider);

        public static bool ToBoolean(string value) => ToBoolean(value, null);

        public static bool ToBoolean(string value, IFormatProvider provider) =>
            value == null ? default(bool) : bool.Parse(value);

        public static bool ToBoolean(bool value) => value;
        public static bool ToBoolean(char value) => throw BadCast("Char", "Boolean");
        public static bool ToBoolean(sbyte value) => value != 0;
        public static bool ToBoolean(byte value) => value != 0;
        public static bool ToBoolean(short value) => value != 0;
        public static bool ToBoolean(ushort value) => value != 0;
        public static bool ToBoolean(int value) => value != 0;
        public static bool ToBoolean(uint value) => value != 0;
        public static bool ToBoolean(long value) => value != 0;
        public static bool ToBoolean(ulong value) => value != 0;
        public static bool ToBoolean(float value) => value != 0;
        public static bool ToBoolean(double value) => value != 0;
        public static bool ToBoolean(decimal value) => value != 0;
        public static bool ToBoolean(DateTime value) => throw BadCast("DateTime", "Boolean");

        public static char ToChar(object value) => ToChar(value, null);

        public static char ToChar(object value, IFormatProvider provider) =>
            value == null ? default(char) : ((IConvertible)value).ToChar(provider);

        public static char ToChar(string value) => ToChar(value, null);
        public static char ToChar(string value, IFormatProvider provider) => char.Parse(value);
        public static char ToChar(bool value) => throw BadCast("Boolean", "Char");
        public static char ToChar(char value) => value;
        public static char ToChar(sbyte value) => value >= 0 ? (char)value : throw Throw.Overflow("Char");
        public static char ToChar(byte value) => (char)value;
        public static char ToChar(short value) => value >= 0 ? (char)value : throw Throw.Overflow("Char");
        public static char ToChar(ushort value) => (char)value;

        public static char ToChar(int value) =>
            value >= 0 && value <= char.MaxValue ? (char)value : throw Throw.Overflow("Char");

        public static char ToChar(uint value) =>
            value <= char.MaxValue ? (char)value : throw Throw.Overflow("Char");

        public static char ToChar(long value) =>
            value >= 0 && value <= char.MaxValue ? (char)value : throw Throw.Overflow("Char");

        public static char ToChar(ulong value) =>
            value <= (ulong)char.MaxValue ? (char)value : throw Throw.Overflow("Char");

        public static char ToChar(float value) => throw BadCast("Single", "Char");
        public static char ToChar(double value) => throw BadCast("Double", "Char");
        public static char ToChar(decimal value) => throw BadCast("Decimal", "Char");
        public static char ToChar(DateTime value) => throw BadCast("DateTime", "Char");

        public static sbyte ToSByte(object value) => ToSByte(value, null);

        public static sbyte ToSByte(object value, IFormatProvider provider) =>
            value == null ? default(sbyte) : ((IConvertible)value).ToSByte(provider);

        public static sbyte ToSByte(string value) => value == null ? default(sbyte) : sbyte.Parse(value);

        public static sbyte ToSByte(string value, IFormatProvider provider) => sbyte.Parse(value, provider);

        public static sbyte ToSByte(bool value) => (sbyte)(value ? 1 : 0);

        public static sbyte ToSByte(char value) =>
            value <= sbyte.MaxValue ? (sbyte)value : throw Throw.Overflow("SByte");

        public static sbyte ToSByte(sbyte value) => value;

        public static sbyte ToSByte(byte value) =>
            value <= sbyte.MaxValue ? (sbyte)value : throw Throw.Overflow("SByte");

        public static sbyte ToSByte(short value) =>
            value >= sbyte.MinValue && value <= sbyte.MaxValue ? (sbyte)value : throw Throw.Overflow("SByte");

        public static sbyte ToSByte(ushort value) =>
            value <= sbyte.MaxValue ? (sbyte)value : throw Throw.Overflow("SByte");

        public static sbyte ToSByte(int value) =>
            value >= sbyte.MinValue && value <= sbyte.MaxValue ? (sbyte)value : throw Throw.Overflow("SByte");

        public static sbyte ToSByte(uint value) =>
            value <= sbyte.MaxValue ? (sbyte)value : throw Throw.Overflow("SByte");

        public static sbyte ToSByte(long value) =>
            value >= sbyte.MinValue && value <= sbyte.MaxValue ? (sbyte)value : throw Throw.Overflow("SByte");

        public static sbyte ToSByte(ulong value) =>
            value <= (ulong)sbyte.MaxValue ? (sbyte)value : throw Throw.Overflow("SByte");

        public static sbyte ToSByte(float value) => ToSByte((double)value);
        public static sbyte ToSByte(double value) =>
            (sbyte)Rounded(value, sbyte.MinValue, sbyte.MaxValue, "SByte");
        public static sbyte ToSByte(decimal value) => (sbyte)decimal.Round(value);
        public static sbyte ToSByte(DateTime value) => throw BadCast("DateTime", "SByte");

        public static byte ToByte(object value) => ToByte(value, null);

        public static byte ToByte(object value, IFormatProvider provider) =>
            value == null ? default(byte) : ((IConvertible)value).ToByte(provider);

        public static byte ToByte(string value) => ToByte(value, null);

        public static byte ToByte(string value, IFormatProvider provider) =>
            value == null ? default(byte) : byte.Parse(value, provider);

        public static byte ToByte(bool value) => (byte)(value ? 1 : 0);

        public static byte ToByte(char value) =>
            value <= byte.MaxValue ? (byte)value : throw Throw.Overflow("Byte");

        public static byte ToByte(sbyte value) => value >= 0 ? (byte)value : throw Throw.Overflow("Byte");
        public static byte ToByte(byte value) => value;

        public static byte ToByte(short value) =>
            value >= 0 && value <= byte.MaxValue ? (byte)value : throw Throw.Overflow("Byte");

        public static byte ToByte(ushort value) =>
            value <= byte.MaxValue ? (byte)value : throw Throw.Overflow("Byte");

        public static byte ToByte(int value) =>
            value >= 0 && value <= byte.MaxValue ? (byte)value : throw Throw.Overflow("Byte");

        public static byte ToByte(uint value) =>
            value <= byte.MaxValue ? (byte)value : throw Throw.Overflow("Byte");

        public static byte ToByte(long value) =>
            value >= 0 && value <= byte.MaxValue ? (byte)value : throw Throw.Overflow("Byte");

        public static byte ToByte(ulong value) =>
            value <= (ulong)byte.MaxValue ? (byte)value : throw Throw.Overflow("Byte");

        public static byte ToByte(float value) => ToByte((double)value);
        public static byte ToByte(double value) =>
            (byte)Rounded(value, byte.MinValue, byte.MaxValue, "Byte");
        public static byte ToByte(decimal value) => (byte)decimal.Round(value);
        public static byte ToByte(DateTime value) => throw BadCast("DateTime", "Byte");

        public static short ToInt16(object value) => ToInt16(value, null);

        public static short ToInt16(object value, IFormatProvider provider) =>
            value == null ? default(short) : ((IConvertible)value).ToInt16(provider);

        public static short ToInt16(string value) => ToInt16(value, null);

        public static short ToInt16(string value, IFormatProvider provider) =>
            value == null ? default(short) : short.Parse(value, provider);

        public static short ToInt16(bool value) => (short)(value ? 1 : 0);

        public static short ToInt16(char value) =>
            value <= short.MaxValue ? (short)value : throw Throw.Overflow("Int16");

        public static short ToInt16(sbyte value) => (short)value;
        public static short ToInt16(byte value) => (short)value;
        public static short ToInt16(short value) => value;

        public static short ToInt16(ushort value) =>
            value <= short.MaxValue ? (short)value : throw Throw.Overflow("Int16");

        public static short ToInt16(int value) =>
            value >= short.MinValue && value <= short.MaxValue ? (short)value : throw Throw.Overflow("Int16");

        public static short ToInt16(uint value) =>
            value <= short.MaxValue ? (short)value : throw Throw.Overflow("Int16");

        public static short ToInt16(long value) =>
            value >= short.MinValue && value <= short.MaxValue ? (short)value : throw Throw.Overflow("Int16");

        public static short ToInt16(ulong value) =>
            value <= (ulong)short.MaxValue ? (short)value : throw Throw.Overflow("Int16");

        public static short ToInt16(float value) => ToInt16((double)value);
        public static short ToInt16(double value) => (short)Rounded(value, short.MinValue, short.MaxValue, "Int16");
        public static short ToInt16(decimal value) => (short)decimal.Round(value);
        public static short ToInt16(DateTime value) => throw BadCast("DateTime", "Int16");

        public static ushort ToUInt16(object value) => ToUInt16(value, null);

        public static ushort ToUInt16(object value, IFormatProvider provider) =>
            value == null ? default(ushort) : ((IConvertible)value).ToUInt16(provider);

        public static ushort ToUInt16(string value) => ToUInt16(value, null);

        public static ushort ToUInt16(string value, IFormatProvider provider) =>
            value == null ? default(ushort) : ushort.Parse(value, provider);

        public static ushort ToUInt16(bool value) => (ushort)(value ? 1 : 0);
        public static ushort ToUInt16(char value) => (ushort)value;
        public static ushort ToUInt16(sbyte value) => value >= 0 ? (ushort)value : throw Throw.Overflow("UInt16");
        public static ushort ToUInt16(byte value) => (ushort)value;
        public static ushort ToUInt16(short value) => value >= 0 ? (ushort)value : throw Throw.Overflow("UInt16");
        public static ushort ToUInt16(ushort value) => value;

        public static ushort ToUInt16(int value) =>
            value >= 0 && value <= ushort.MaxValue ? (ushort)value : throw Throw.Overflow("UInt16");

        public static ushort ToUInt16(uint value) =>
            value <= ushort.MaxValue ? (ushort)value : throw Throw.Overflow("UInt16");

        public static ushort ToUInt16(long value) =>
            value >= 0 && value <= ushort.MaxValue ? (ushort)value : throw Throw.Overflow("UInt16");

        public static ushort ToUInt16(ulong value) =>
            value <= (ulong)ushort.MaxValue ? (ushort)value : throw Throw.Overflow("UInt16");

        public static ushort ToUInt16(float value) => ToUInt16((double)value);
        public static ushort ToUInt16(double value) =>
            (ushort)Rounded(value, ushort.MinValue, ushort.MaxValue, "UInt16");
        public static ushort ToUInt16(decimal value) => (ushort)decimal.Round(value);
        public static ushort ToUInt16(DateTime value) => throw BadCast("DateTime", "UInt16");

        public static int ToInt32(object value) => ToInt32(value, null);

        public static int ToInt32(object value, IFormatProvider provider) =>
            value == null ? default(int) : ((IConvertible)value).ToInt32(provider);

        public static int ToInt32(string value) => ToInt32(value, null);

        public static int ToInt32(string value, IFormatProvider provider) =>
            value == null ? default(int) : int.Parse(value, provider);

        public static int ToInt32(bool value) => (int)(value ? 1 : 0);
        public static int ToInt32(char value) => (int)value;
        public static int ToInt32(sbyte value) => (int)value;
        public static int ToInt32(byte value) => (int)value;
        public static int ToInt32(short value) => (int)value;
        public static int ToInt32(ushort value) => (int)value;
        public static int ToInt32(int value) => value;
        public static int ToInt32(uint value) => value <= int.MaxValue ? (int)value : throw Throw.Overflow("Int32");

        public static int ToInt32(long value) =>
            value >= int.MinValue && value <= int.MaxValue ? (int)value : throw Throw.Overflow("Int32");

        public static int ToInt32(ulong value) =>
            value <= (ulong)int.MaxValue ? (int)value : throw Throw.Overflow("Int32");

        public static int ToInt32(float value) => ToInt32((double)value);
        public static int ToInt32(double value) => (int)Rounded(value, int.MinValue, int.MaxValue, "Int32");
        public static int ToInt32(decimal value) => (int)decimal.Round(value);
        public static int ToInt32(DateTime value) => throw BadCast("DateTime", "Int32");

        public static uint ToUInt32(object value) => ToUInt32(value, null);

        public static uint ToUInt32(object value, IFormatProvider provider) =>
            value == null ? default(uint) : ((IConvertible)value).ToUInt32(provider);

        public static uint ToUInt32(string value) => ToUInt32(value, null);

        public static uint ToUInt32(string value, IFormatProvider provider) =>
            value == null ? default(uint) : uint.Parse(value, provider);

        public static uint ToUInt32(bool value) => (uint)(value ? 1 : 0);
        public static uint ToUInt32(char value) => (uint)value;
        public static uint ToUInt32(sbyte value) => value >= 0 ? (uint)value : throw Throw.Overflow("UInt32");
        public static uint ToUInt32(byte value) => (uint)value;
        public static uint ToUInt32(short value) => value >= 0 ? (uint)value : throw Throw.Overflow("UInt32");
        public static uint ToUInt32(ushort value) => (uint)value;
        public static uint ToUInt32(int value) => value >= 0 ? (uint)value : throw Throw.Overflow("UInt32");
        public static uint ToUInt32(uint value) => value;

        public static uint ToUInt32(long value) =>
            value >= 0 && value <= uint.MaxValue ? (uint)value : throw Throw.Overflow("UInt32");

        public static uint ToUInt32(ulong value) =>
            value <= (ulong)uint.MaxValue ? (uint)value : throw Throw.Overflow("UInt32");

        public static uint ToUInt32(float value) => ToUInt32((double)value);
        public static uint ToUInt32(double value) => (uint)Rounded(value, uint.MinValue, uint.MaxValue, "UInt32");
        public static uint ToUInt32(decimal value) => (uint)decimal.Round(value);
        public static uint ToUInt32(DateTime value) => throw BadCast("DateTime", "UInt32");

        public static long ToInt64(object value) => ToInt64(value, null);

        public static long ToInt64(object value, IFormatProvider provider) =>
            value == null ? default(long) : ((IConvertible)value).ToInt64(provider);

        public static long ToInt64(string value) => ToInt64(value, null);

        public static long ToInt64(string value, IFormatProvider provider) =>
            value == null ? default(long) : long.Parse(value, provider);

        public static long ToInt64(bool value) => (long)(value ? 1 : 0);
        public static long ToInt64(char value) => (long)value;
        public static long ToInt64(sbyte value) => (long)value;
        public static long ToInt64(byte value) => (long)value;
        public static long ToInt64(short value) => (long)value;
        public static long ToInt64(ushort value) => (long)value;
        public static long ToInt64(int value) => (long)value;
        public static long ToInt64(uint value) => (long)value;
        public static long ToInt64(long value) => value;

        public static long ToInt64(ulong value) =>
            value <= (ulong)long.MaxValue ? (long)value : throw Throw.Overflow("Int64");

        public static long ToInt64(float value) => checked((long)Math.Round(value));
        public static long ToInt64(double value) => checked((long)Math.Round(value));
        public static long ToInt64(decimal value) => (long)decimal.Round(value);
        public static long ToInt64(DateTime value) => throw BadCast("DateTime", "Int64");

        public static ulong ToUInt64(object value) => ToUInt64(value, null);

        public static ulong ToUInt64(object value, IFormatProvider provider) =>
            value == null ? default(ulong) : ((IConvertible)value).ToUInt64(provider);

        public static ulong ToUInt64(string value) => ToUInt64(value, null);

        public static ulong ToUInt64(string value, IFormatProvider provider) =>
            value == null ? default(ulong) : ulong.Parse(value, provider);

        public static ulong ToUInt64(bool value) => (ulong)(value ? 1 : 0);
        public static ulong ToUInt64(char value) => (ulong)value;
        public static ulong ToUInt64(sbyte value) => value >= 0 ? (ulong)value : throw Throw.Overflow("UInt64");
        public static ulong ToUInt64(byte value) => (ulong)value;
        public static ulong ToUInt64(short value) => value >= 0 ? (ulong)value : throw Throw.Overflow("UInt64");
        public static ulong ToUInt64(ushort value) => (ulong)value;
        public static ulong ToUInt64(int value) => value >= 0 ? (ulong)value : throw Throw.Overflow("UInt64");
        public static ulong ToUInt64(uint value) => (ulong)value;
        public static ulong ToUInt64(long value) => value >= 0 ? (ulong)value : throw Throw.Overflow("UInt64");
        public static ulong ToUInt64(ulong value) => value;
        public static ulong ToUInt64(float value) => checked((ulong)Math.Round(value));
        public static ulong ToUInt64(double value) => checked((ulong)Math.Round(value));
        public static ulong ToUInt64(decimal value) => (ulong)decimal.Round(value);
        public static ulong ToUInt64(DateTime value) => throw BadCast("DateTime", "UInt64");

        public static float ToSingle(object value) => ToSingle(value, null);

        public static float ToSingle(object value, IFormatProvider provider) =>
            value == null ? default(float) : ((IConvertible)value).ToSingle(provider);

        public static float ToSingle(string value) => ToSingle(value, null);

        public static float ToSingle(string value, IFormatProvider provider) =>
            value == null ? default(float) : float.Parse(value, provider);

        public static float ToSingle(bool value) => (float)(value ? 1 : 0);
        public static float ToSingle(char value) => throw BadCast("Char", "Single");
        public static float ToSingle(sbyte value) => (float)value;
        public static float ToSingle(byte value) => (float)value;
        public static float ToSingle(short value) => (float)value;
        public static float ToSingle(ushort value) => (float)value;
        public static float ToSingle(int value) => (float)value;
        public static float ToSingle(uint value) => (float)value;
        public static float ToSingle(long value) => (float)value;
        public static float ToSingle(ulong value) => (float)value;
        public static float ToSingle(float value) => value;
        public static float ToSingle(double value) => (float)value;
        public static float ToSingle(decimal value) => (float)value;
        public static float ToSingle(DateTime value) => throw BadCast("DateTime", "Single");

        public static double ToDouble(object value) => ToDouble(value, null);

        public static double ToDouble(object value, IFormatProvider provider) =>
            value == null ? default(double) : ((IConvertible)value).ToDouble(provider);

        public static double ToDouble(string value) => ToDouble(value, null);

        public static double ToDouble(string value, IFormatProvider provider) =>
            value == null ? default(double) : double.Parse(value, provider);

        public static double ToDouble(bool value) => (double)(value ? 1 : 0);
        public static double ToDouble(char value) => throw BadCast("Char", "Double");
        public static double ToDouble(sbyte value) => (double)value;
        public static double ToDouble(byte value) => (double)value;
        public static double ToDouble(short value) => (double)value;
        public static double ToDouble(ushort value) => (double)value;
        public static double ToDouble(int value) => (double)value;
        public static double ToDouble(uint value) => (double)value;
        public static double ToDouble(long value) => (double)value;
        public static double ToDouble(ulong value) => (double)value;
        public static double ToDouble(float value) => (double)value;
        public static double ToDouble(double value) => value;
        public static double ToDouble(decimal value) => (double)value;
        public static double ToDouble(DateTime value) => throw BadCast("DateTime", "Double");

        public static decimal ToDecimal(object value) => ToDecimal(value, null);

        public static decimal ToDecimal(object value, IFormatProvider provider) =>
            value == null ? default(decimal) : ((IConvertible)value).ToDecimal(provider);

        public static decimal ToDecimal(string value) => ToDecimal(value, null);

        public static decimal ToDecimal(string value, IFormatProvider provider) =>
            value == null ? default(decimal) : decimal.Parse(value, provider);

        public static decimal ToDecimal(bool value) => (decimal)(value ? 1 : 0);
        public static decimal ToDecimal(char value) => throw BadCast("Char", "Decimal");
        public static decimal ToDecimal(sbyte value) => (decimal)value;
        public static decimal ToDecimal(byte value) => (decimal)value;
        public static decimal ToDecimal(short value) => (decimal)value;
        public static decimal ToDecimal(ushort value) => (decimal)value;
        public static decimal ToDecimal(int value) => (decimal)value;
        public static decimal ToDecimal(uint value) => (decimal)value;
        public static decimal ToDecimal(long value) => (decimal)value;
        public static decimal ToDecimal(ulong value) => (decimal)value;
        public static decimal ToDecimal(float value) => (decimal)value;
        public static decimal ToDecimal(double value) => (decimal)value;
        public static decimal ToDecimal(decimal value) => value;
        public static decimal ToDecimal(DateTime value) => throw BadCast("DateTime", "Decimal");

        public static DateTime ToDateTime(object value) => ToDateTime(value, null);

        public static DateTime ToDateTime(object value, IFormatProvider provider) =>
            value == null ? default(DateTime) : ((IConvertible)value).ToDateTime(provider);

        public static DateTime ToDateTime(string value) => ToDateTime(value, null);

        public static DateTime ToDateTime(string value, IFormatProvider provider) =>
            value == null ? default(DateTime) : DateTime.Parse(value, provider);

        public static DateTime ToDateTime(bool value) => throw BadCast("Boolean", "DateTime");
        public static DateTime ToDateTime(char value) => throw BadCast("Char", "DateTime");
        public static DateTime ToDateTime(sbyte value) => throw BadCast("SByte", "DateTime");
        public static DateTime ToDateTime(byte value) => throw BadCast("Byte", "DateTime");
        public static DateTime ToDateTime(short value) => throw BadCast("Int16", "DateTime");
        public static DateTime ToDateTime(ushort value) => throw BadCast("UInt16", "DateTime");
        public static DateTime ToDateTime(int value) => throw BadCast("Int32", "DateTime");
        public static DateTime ToDateTime(uint value) => throw BadCast("UInt32", "DateTime");
        public static DateTime ToDateTime(long value) => throw BadCast("Int64", "DateTime");
        public static DateTime ToDateTime(ulong value) => throw BadCast("UInt64", "DateTime");
        public static DateTime ToDateTime(float value) => throw BadCast("Single", "DateTime");
        public static DateTime ToDateTime(double value) => throw BadCast("Double", "DateTime");
        public static DateTime ToDateTime(decimal value) => throw BadCast("Decimal", "DateTime");
        public static DateTime ToDateTime(DateTime value) => value;

        public static TypeCode GetTypeCode(object value) =>
            value == null ? TypeCode.Empty : (value as IConvertible)?.GetTypeCode() ?? TypeCode.Object;

        public static bool IsDBNull(object value) => value is System.DBNull;
        public static object ChangeType(object value, Type conversionType) => ChangeType(value, conversionType, null);

        public static object ChangeType(object value, Type conversionType, IFormatProvider provider)
        {
            if (value == null && Throw.NotNull(conversionType, nameof(conversionType)).IsValueType)
            {
                throw new InvalidCastException("A value type has no null.");
            }
            if (value == null || value.GetType() == Throw.NotNull(conversionType, nameof(conversionType)) ||
                conversionType == typeof(object))
            {
                return value;
            }
            TypeCode code = conversionType.IsEnum ? TypeCode.Object : Type.GetTypeCode(conversionType);
            return code == TypeCode.Object ? Convertible(value).ToType(conversionType, provider)
                : ChangeType(value, code, provider);
        }

        public static object ChangeType(object value, TypeCode typeCode) => ChangeType(value, typeCode, null);

        public static object ChangeType(object value, TypeCode typeCode, IFormatProvider provider)
        {
            if (value == null && (typeCode <= TypeCode.Object || typeCode == TypeCode.String))
            {
                return null;
            }
            IConvertible source = Convertible(value);
            switch (typeCode)
            {
                case TypeCode.Boolean:
                    return source.ToBoolean(provider);
                case TypeCode.Char:
                    return source.ToChar(provider);
                case TypeCode.SByte:
                    return source.ToSByte(provider);
                case TypeCode.Byte:
                    return source.ToByte(provider);
                case TypeCode.Int16:
                    return source.ToInt16(provider);
                case TypeCode.UInt16:
                    return source.ToUInt16(provider);
                case TypeCode.Int32:
                    return source.ToInt32(provider);
                case TypeCode.UInt32:
                    return source.ToUInt32(provider);
                case TypeCode.Int64:
                    return source.ToInt64(provider);
                case TypeCode.UInt64:
                    return source.ToUInt64(provider);
                case TypeCode.Single:
                    return source.ToSingle(provider);
                case TypeCode.Double:
                    return source.ToDouble(provider);
                case TypeCode.Decimal:
                    return source.ToDecimal(provider);
                case TypeCode.DateTime:
                    return source.ToDateTime(provider);
                case TypeCode.String:
                    return source.ToString(provider);
                case TypeCode.Object:
                    return value;
                default:
                    throw BadCast(value.GetType().Name, typeCode.ToString());
            }
        }

        /// <summary>IConvertible.ToType for the built-in types.</summary>
        internal static object ToType(object value, Type type, IFormatProvider provider)
        {
            if (Throw.NotNull(type, nameof(type)).IsInstanceOfType(value))
            {
                return value;
            }
            return type.IsEnum || Type.GetTypeCode(type) == TypeCode.Object
                ? throw BadCast(value.GetType().FullName, type.FullName) : ChangeType(value, type, provider);
        }

        private static IConvertible Convertible(object value) =>
            value as IConvertible ?? throw new InvalidCastException("The value is not IConvertible.");

        private static double Rounded(double value, double min, double max, string typeName)
        {
            double whole = Math.Round(value);
            return whole >= min && whole <= max ? whole : throw Throw.Overflow(typeName);
        }

        private static Exception BadCast(string from, string to) =>
            new InvalidCastException("There is no conversion from '" + from + "' to '" + to + "'.");
    }
}
