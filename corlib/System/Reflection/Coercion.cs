namespace System.Reflection
{
    /// <summary>The conversions that reflection applies to an argument.</summary>
    internal static unsafe class Coercion
    {
        public static object Coerce(object value, Type type) => TryCoerce(ref value, type) ? value
            : throw new ArgumentException("A '" + value.GetType() + "' cannot be passed as a '" +
            type + "'.");

        /// <summary>Makes value one that can be unboxed as type.</summary>
        public static bool TryCoerce(ref object value, Type type)
        {
            type = type.IsPointer || type.IsFunctionPointer ? typeof(IntPtr) : type;
            if (value == null)
            {
                value = type.IsValueType && Nullable.GetUnderlyingType(type) == null ? ((RuntimeType)type).Allocate()
                    : null;
                return true;
            }
            if (type.IsInstanceOfType(value))
            {
                return true;
            }
            if (!Widens(value.GetType(), type))
            {
                return false;
            }
            value = Convert.ChangeType(value is char ? (ushort)(char)value : value, Type.GetTypeCode(type));
            value = type.IsEnum ? Enum.ToObject(type, value) : value;
            return true;
        }

        public static bool Accepts(Type to, Type from) => to.IsAssignableFrom(from) || (!to.IsEnum && Widens(from, to));

        /// <summary>Says whether a primitive or an enum converts to another with no loss of magnitude.</summary>
        public static bool Widens(Type from, Type to)
        {
            TypeCode source = Type.GetTypeCode(from);
            TypeCode target = Type.GetTypeCode(to);
            if (source < TypeCode.Char || source > TypeCode.Double || target < TypeCode.Char ||
                target > TypeCode.Double)
            {
                return false;
            }
            if (target == TypeCode.Char)
            {
                return source == target || source == TypeCode.Byte || source == TypeCode.UInt16;
            }
            source = source == TypeCode.Char ? TypeCode.UInt16 : source;

            // From SByte to UInt64, the signed codes are the odd ones.
            return target >= source && (target >= TypeCode.Single || ((int)source & 1) == 0 || ((int)target & 1) != 0);
        }
    }
}
