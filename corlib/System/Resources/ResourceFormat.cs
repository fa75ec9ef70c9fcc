using System.IO;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace System.Resources
{
    /// <summary>Version 2 of the .resources format, for null, strings, primitives and bytes.</summary>
    internal static class ResourceFormat
    {
        public const uint Magic = 0xBEEFCACE;
        public const int Version = 2;
        private const int BytesCode = 0x20;
        private const int StreamCode = 0x21;

        /// <summary>By their codes.</summary>
        private static readonly Type[] s_types = { null, typeof(string), typeof(bool), typeof(char), typeof(byte),
            typeof(sbyte), typeof(short), typeof(ushort), typeof(int), typeof(uint), typeof(long), typeof(ulong),
            typeof(float), typeof(double), typeof(decimal) };

        public static int Hash(string name)
        {
            int hash = 5381;
            foreach (char unit in name)
            {
                hash = hash * 33 ^ unit;
            }
            return hash;
        }

        public static unsafe object ReadValue(BinaryReader input)
        {
            int code = input.Read7BitEncodedInt();
            if (code == BytesCode || code == StreamCode)
            {
                return input.ReadBytes(input.ReadInt32());
            }
            Type type = (uint)code < s_types.Length ? s_types[code]
                : throw new NotSupportedException("A resource has the unsupported type code " + code + ".");
            if (type == null || type == typeof(string) || type == typeof(decimal))
            {
                return type == null ? null : type == typeof(string) ? (object)input.ReadString() : input.ReadDecimal();
            }
            long bits = 0;
            input.ReadExactly(new Span<byte>(&bits, NativeType.Size(type.Handle)));
            return NativeType.Box(type.Handle, &bits);
        }

        public static void WriteValue(BinaryWriter output, object value)
        {
            int code = value is byte[] ? BytesCode : Array.IndexOf(s_types, value?.GetType());
            output.Write7BitEncodedInt(code >= 0 ? code
                : throw new PlatformNotSupportedException("A resource cannot be a " + value.GetType() + "."));
            if (value is byte[])
            {
                output.Write(((byte[])value).Length);
                output.Write((byte[])value);
            }
            else if (value is string)
            {
                output.Write((string)value);
            }
            else if (value is decimal)
            {
                output.Write((decimal)value);
            }
            else if (value != null)
            {
                output.Write(new ReadOnlySpan<byte>(ref RuntimeHelpers.DataOf(value),
                    NativeType.Size(value.GetType().Handle)));
            }
        }
    }
}
