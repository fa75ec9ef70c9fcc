using System.Collections.Generic;
using System.Text;

namespace System.Reflection
{
    /// <summary>Turns the values in an attribute's blob, which the engine decodes, into objects.</summary>
    internal sealed unsafe class AttributeReader
    {
        public readonly object[] Fixed;
        public readonly List<CustomAttributeNamedArgument> Named = new List<CustomAttributeNamedArgument>();

        private const int UsualCount = 4;

        private readonly Module _module;
        private readonly AttributeValue[] _values;
        private int _position;

        public AttributeReader(object[] arguments) => Fixed = arguments;

        public AttributeReader(Module module, ConstructorInfo constructor, int token)
        {
            _module = module;
            int count = UsualCount;
            do
            {
                _values = new AttributeValue[count];
                fixed (AttributeValue* values = _values)
                {
                    count = NativeDecoder.Attribute(module.Handle, token, values, _values.Length);
                }
            }
            while (count > _values.Length);
            if (count < 0)
            {
                throw new CustomAttributeFormatException(
                    "The arguments of a " + constructor.DeclaringType + " are malformed.");
            }
            Fixed = Array.ConvertAll(constructor.ParameterTypes, ReadValue);
            while (_position < count)
            {
                string name = TextAt(_values[_position].Name, _values[_position].NameSize);
                MemberInfo member = _values[_position].IsProperty ? constructor.DeclaringType.GetProperty(name)
                    : (MemberInfo)constructor.DeclaringType.GetField(name);
                Named.Add(new CustomAttributeNamedArgument(member ??
                    throw new CustomAttributeFormatException("'" + name + "' is unknown."), ReadValue(typeof(object))));
            }
        }

        private static Exception Unfit(Type type) =>
            new CustomAttributeFormatException("An attribute cannot take a " + type + ".");

        private static string TextAt(byte* text, int size) => Encoding.UTF8.GetString(text, size);

        private Type TypeNamed(byte* name, int size) =>
            TypeFinder.Find(TextAt(name, size), _module.Assembly, true, false);

        /// <summary>Returns the type that the blob itself gives a boxed or named value.</summary>
        private Type StoredType(AttributeValue value)
        {
            Type type = value.Kind == AttributeValueKind.Enum ? TypeNamed(value.EnumName, value.EnumNameSize)
                : value.Kind == AttributeValueKind.String ? typeof(string)
                : value.Kind == AttributeValueKind.Type ? typeof(Type)
                : value.Kind == AttributeValueKind.Object ? typeof(object)
                : RuntimeType.FromHandle(NativeType.Simple(value.Element));
            return value.IsArray ? type.MakeArrayType() : type;
        }

        private object ReadValue(Type declared)
        {
            AttributeValue value = _values[_position++];
            if (value.IsNull)
            {
                return null;
            }
            Type type = declared == typeof(object) ? StoredType(value) : declared;
            if (value.IsArray != type.IsSZArray)
            {
                throw Unfit(type);
            }
            if (value.IsArray)
            {
                Array array = Array.CreateInstance(type.GetElementType(), value.Count);
                for (int i = 0; i < value.Count; i++)
                {
                    array.SetValue(ReadValue(type.GetElementType()), i);
                }
                return array;
            }
            if (type == typeof(string))
            {
                return TextAt(value.Text, value.Count);
            }
            if (type == typeof(Type))
            {
                return TypeNamed(value.Text, value.Count);
            }
            ulong bits = value.Bits;
            return type.IsPrimitive || type.IsEnum ? NativeType.Box(type.Handle, &bits) : throw Unfit(type);
        }
    }
}
