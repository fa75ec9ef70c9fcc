using System.Globalization;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Threading;

namespace System
{
    /// <summary>An enum's members in the order of their bits. Values are sign-extended to 64 bits.</summary>
    internal sealed class EnumInfo
    {
        public readonly Type UnderlyingType;
        public readonly bool IsSigned;

        private readonly RuntimeType _type;
        private readonly int _width;
        private string[] _names;
        private ulong[] _values;
        private bool _isFlags;

        private EnumInfo(RuntimeType type)
        {
            _type = type;
            UnderlyingType = RuntimeType.FromHandle(NativeType.Underlying(type.Handle));
            TypeCode code = Type.GetTypeCode(UnderlyingType);
            IsSigned = code == TypeCode.SByte || code == TypeCode.Int16 || code == TypeCode.Int32 ||
                code == TypeCode.Int64;
            _width = 8 * NativeType.Size(type.Handle);
        }

        public string[] Names => Loaded()._names;
        public ulong[] Values => Loaded()._values;

        public static EnumInfo Of(Type enumType)
        {
            var type = Throw.NotNull(enumType, nameof(enumType)) as RuntimeType;
            if (type?.EnumInfo == null)
            {
                if (type == null || !type.IsEnum)
                {
                    Throw.Argument("The type is not an enum.", nameof(enumType));
                }
                type.EnumInfo = new EnumInfo(type);
            }
            return type.EnumInfo;
        }

        public ulong Read(object box)
        {
            ref byte data = ref RuntimeHelpers.DataOf(box);
            return Extend(_width == 8 ? data : _width == 16 ? Unsafe.As<byte, ushort>(ref data) : _width == 32
                ? Unsafe.As<byte, uint>(ref data) : Unsafe.As<byte, ulong>(ref data));
        }

        public string NameOf(ulong value)
        {
            int index = Array.IndexOf(Values, value);
            return index < 0 ? null : _names[index];
        }

        public string Format(ulong value, string format)
        {
            char kind = string.IsNullOrEmpty(format) ? 'G' : format.Length == 1 ? char.ToUpperInvariant(format[0])
                : '\0';
            switch (kind)
            {
                case 'D':
                    return IsSigned ? ((long)value).ToString() : value.ToString();
                case 'X':
                    return IntegerText.Format(value, false, _width, "X" + (_width / 4).ToString(), null);
                case 'G':
                case 'F':
                    return NameOf(value) ?? (_isFlags || kind == 'F' ? NameFlags(value) : null) ?? Format(value, "D");
                default:
                    throw new FormatException("The format of an enum can only be G, X, F or D.");
            }
        }

        public ParseStatus Parse(string text, bool ignoreCase, out ulong value)
        {
            ParseStatus status = NumberParser.TryParseInteger(text, NumberStyles.Integer, null, _width, IsSigned,
                out value);
            if (status != ParseStatus.BadFormat)
            {
                return status;
            }
            foreach (string part in text.Split(',', StringSplitOptions.TrimEntries))
            {
                int index = Array.FindIndex(Names, name => string.Compare(name, part, ignoreCase) == 0);
                if (index < 0)
                {
                    return ParseStatus.BadFormat;
                }
                value |= _values[index];
            }
            return ParseStatus.Done;
        }

        private ulong Extend(ulong bits) => IsSigned ? (ulong)((long)(bits << (64 - _width)) >> (64 - _width)) : bits;

        private string NameFlags(ulong value)
        {
            string text = null;
            for (int i = _values.Length - 1; i >= 0; i--)
            {
                if (_values[i] != 0 && (value & _values[i]) == _values[i])
                {
                    text = text == null ? _names[i] : _names[i] + ", " + text;
                    value &= ~_values[i];
                }
            }
            return value == 0 ? text : null;
        }

        private EnumInfo Loaded()
        {
            if (_values != null)
            {
                return this;
            }
            RuntimeFieldInfo[] fields = _type.Fields;
            var names = new string[fields.Length];
            var values = new ulong[fields.Length];
            int count = 0;
            foreach (RuntimeFieldInfo field in fields)
            {
                if (!field.IsLiteral)
                {
                    continue;
                }

                // Insertion keeps members of one value in the order of their declaration.
                ulong value = Extend(Metadata.ConstantBits(_type.ModuleHandle, field.MetadataToken));
                int i = count++;
                for (; i > 0 && values[i - 1] > value; i--)
                {
                    values[i] = values[i - 1];
                    names[i] = names[i - 1];
                }
                values[i] = value;
                names[i] = field.Name;
            }
            Array.Resize(ref names, count);
            Array.Resize(ref values, count);
            _isFlags = Metadata.HasAttribute(_type.ModuleHandle, _type.MetadataToken, "System", "FlagsAttribute");
            _names = names;
            Volatile.Write(ref _values, values);
            return this;
        }
    }
}
