using System.Collections.Generic;

namespace System.Reflection
{
    public class CustomAttributeData
    {
        private readonly IntPtr _module;
        private readonly int _token;
        private readonly AttributeReader _arguments;

        /// <summary>Makes a pseudo-attribute, which has no blob.</summary>
        internal CustomAttributeData(ConstructorInfo constructor, params object[] arguments)
        {
            _arguments = new AttributeReader(arguments);
            Constructor = constructor;
        }

        private CustomAttributeData(IntPtr module, int token, ConstructorInfo constructor)
        {
            _module = module;
            _token = token;
            Constructor = constructor;
        }

        public ConstructorInfo Constructor { get; }
        public Type AttributeType => Constructor.DeclaringType;
        public IList<CustomAttributeNamedArgument> NamedArguments => Read().Named;

        public IList<CustomAttributeTypedArgument> ConstructorArguments
        {
            get
            {
                var typed = new List<CustomAttributeTypedArgument>();
                foreach (object value in Read().Fixed)
                {
                    typed.Add(new CustomAttributeTypedArgument(Constructor.ParameterTypes[typed.Count], value));
                }
                return typed;
            }
        }

        internal AttributeUsageAttribute Usage
        {
            get
            {
                for (Type type = AttributeType; ; type = type.BaseType)
                {
                    List<CustomAttributeData> found =
                        Of(type.ModuleHandle, type.MetadataToken, typeof(AttributeUsageAttribute));
                    if (found.Count != 0 || type.BaseType == null)
                    {
                        return found.Count != 0 ? (AttributeUsageAttribute)found[0].Create()
                            : new AttributeUsageAttribute(AttributeTargets.All);
                    }
                }
            }
        }

        public static IList<CustomAttributeData> GetCustomAttributes(MemberInfo target) =>
            target.GetCustomAttributesData();

        public override string ToString()
        {
            var arguments = new List<string>();
            foreach (CustomAttributeTypedArgument argument in ConstructorArguments)
            {
                arguments.Add(argument.ToString());
            }
            foreach (CustomAttributeNamedArgument argument in NamedArguments)
            {
                arguments.Add(argument.ToString());
            }
            return "[" + AttributeType.FullName + "(" + string.Join(", ", arguments) + ")]";
        }

        /// <summary>An attribute whose type corlib lacks is left out: compilers add many that mean nothing at run
        /// time.</summary>
        internal static List<CustomAttributeData> Of(IntPtr module, int owner, Type attributeType)
        {
            Throw.IfNull(attributeType, nameof(attributeType));
            List<CustomAttributeData> found = PseudoAttributes.Of(module, owner);
            found.RemoveAll(data => !attributeType.IsAssignableFrom(data.AttributeType));
            foreach (int row in Metadata.Search(module, Column.AttributeParent, owner))
            {
                ConstructorInfo constructor;
                try
                {
                    constructor = (ConstructorInfo)MethodBase.FromHandle(Metadata.ResolveMethod(module,
                        Metadata.Cell(module, Column.AttributeType, row)));
                }
                catch (SystemException failure) when (failure is TypeLoadException || failure is MissingMethodException)
                {
                    continue;
                }
                if (attributeType.IsAssignableFrom(constructor.DeclaringType) ||
                    Instantiates(constructor.DeclaringType, attributeType))
                {
                    found.Add(new CustomAttributeData(module, row, constructor));
                }
            }
            return found;
        }

        internal static object[] Create(List<CustomAttributeData> found, Type type)
        {
            var attributes = (object[])Array.CreateInstance(type.IsValueType ? typeof(object)
                : type.ContainsGenericParameters ? typeof(Attribute) : type, found.Count);
            for (int i = 0; i < attributes.Length; i++)
            {
                attributes[i] = found[i].Create();
            }
            return attributes;
        }

        /// <summary>Gives a field of a pseudo-attribute its value.</summary>
        internal CustomAttributeData With(string field, object value)
        {
            _arguments.Named.Add(new CustomAttributeNamedArgument(AttributeType.GetField(field), value));
            return this;
        }

        private static bool Instantiates(Type type, Type definition) =>
            definition.IsGenericTypeDefinition && type != null && ((type.IsGenericType &&
            type.GetGenericTypeDefinition() == definition) || Instantiates(type.BaseType, definition));

        private AttributeReader Read() =>
            _arguments ?? new AttributeReader(Module.FromHandle(_module), Constructor, _token);

        private object Create()
        {
            AttributeReader blob = Read();
            object attribute = Constructor.Invoke(BindingFlags.DoNotWrapExceptions, null, blob.Fixed, null);
            foreach (CustomAttributeNamedArgument named in blob.Named)
            {
                if (named.IsField)
                {
                    ((FieldInfo)named.MemberInfo).SetValue(attribute, named.Value);
                }
                else
                {
                    ((PropertyInfo)named.MemberInfo).SetValue(attribute, named.Value);
                }
            }
            return attribute;
        }
    }
}
