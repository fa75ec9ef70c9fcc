using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Text;

namespace System.Reflection
{
    /// <summary>Turns an attribute's blob (ECMA-335 II.23.3) into objects.</summary>
    internal sealed unsafe class AttributeReader
    {
        public readonly object[] Fixed;
        public readonly List<CustomAttributeNamedArgument> Named = new List<CustomAttributeNamedArgument>();

        private const int TypeTag = 0x50;
        private const int BoxedTag = 0x51;
        private const int FieldTag = 0x53;
        private const int EnumTag = 0x55;

        private readonly Module _module;
        private readonly byte[] _blob;
        private int _position = 2;

        public AttributeReader(object[] arguments) => Fixed = arguments;

        public AttributeReader(Module module, ConstructorInfo constructor, byte[] blob)
        {
            _module = module;
            _blob = blob;
            Fixed = Array.ConvertAll(constructor.ParameterTypes, ReadValue);
            for (int count = blob.Length == 0 ? 0 : (int)ReadBits(2); count > 0; count--)
            {
                bool isField = ReadBits(1) == FieldTag;
                Type type = ReadType();
                string name = ReadText();
                MemberInfo member = isField ? (MemberInfo)constructor.DeclaringType.GetField(name)
                    : constructor.DeclaringType.GetProperty(name);
                Named.Add(new CustomAttributeNamedArgument(member ??
                    throw new CustomAttributeFormatException("'" + name + "' is unknown."), ReadValue(type)));
            }
        }

        private int Take(int size) => (uint)size <= (uint)Math.Max(_blob.Length - _position, 0)
            ? (_position += size) - size
            : throw new CustomAttributeFormatException("The attribute's blob ends too soon.");

        private ulong ReadBits(int size)
        {
            ulong bits = 0;
            _blob.AsSpan(Take(size), size).CopyTo(new Span<byte>(&bits, sizeof(ulong)));
            return bits;
        }

        private string ReadText()
        {
            int length = (int)ReadBits(1);
            if (length == 0xFF)
            {
                return null;
            }
            int more = length < 0x80 ? 0 : length < 0xC0 ? 1 : 3;
            for (length &= more == 0 ? 0x7F : 0x3F; more > 0; more--)
            {
                length = length << 8 | (int)ReadBits(1);
            }
            return Encoding.UTF8.GetString(_blob, Take(length), length);
        }

        private Type ReadTypeName()
        {
            string name = ReadText();
            return name == null ? null : TypeNameParser.Find(name, _module.Assembly, true, false);
        }

        private Type ReadType()
        {
            RuntimeHelpers.EnsureSufficientExecutionStack();
            int tag = (int)ReadBits(1);
            return tag == TypeTag ? typeof(Type) : tag == BoxedTag ? typeof(object) : tag == EnumTag ? ReadTypeName()
                : tag == (int)Element.Vector ? ReadType().MakeArrayType() : tag >= (int)Element.Boolean &&
                tag <= (int)Element.String ? RuntimeType.FromHandle(NativeType.Simple((Element)tag))
                : throw new CustomAttributeFormatException("An argument has no valid type.");
        }

        private object ReadValue(Type type)
        {
            if (type == typeof(object))
            {
                return ReadValue(ReadType());
            }
            if (type == typeof(string))
            {
                return ReadText();
            }
            if (type == typeof(Type))
            {
                return ReadTypeName();
            }
            if (type.IsPrimitive || type.IsEnum)
            {
                ulong bits = ReadBits(NativeType.Size(type.Handle));
                return NativeType.Box(type.Handle, &bits);
            }
            if (!type.IsSZArray)
            {
                throw new CustomAttributeFormatException("An attribute cannot take a " + type + ".");
            }
            int count = (int)ReadBits(4);
            if (count == -1)
            {
                return null;
            }
            _position = Take(count);
            Array array = Array.CreateInstance(type.GetElementType(), count);
            for (int i = 0; i < count; i++)
            {
                array.SetValue(ReadValue(type.GetElementType()), i);
            }
            return array;
        }
    }
}
