using System.Collections.Generic;
using System.IO;
using System.Text;

namespace System.Reflection
{
    /// <summary>Finds a type from a name such as "N.Outer+Inner`1[[System.Int32, mscorlib]][], Library".</summary>
    internal sealed unsafe class TypeFinder
    {
        private const int UsualCount = 8;

        private readonly Assembly _home;
        private readonly bool _ignoreCase;
        private NamePart[] _parts;
        private int _position;

        private TypeFinder(Assembly home, bool ignoreCase)
        {
            _home = home;
            _ignoreCase = ignoreCase;
        }

        public static Type Find(string typeName, Assembly home, bool throwOnError, bool ignoreCase)
        {
            Throw.IfNull(typeName, nameof(typeName));
            try
            {
                return new TypeFinder(home, ignoreCase).Find(typeName);
            }
            catch (SystemException failure) when (!throwOnError &&
                (failure is TypeLoadException || failure is FileNotFoundException || failure is ArgumentException))
            {
                return null;
            }
        }

        private Type Find(string typeName)
        {
            byte[] encoded = Encoding.UTF8.GetBytes(typeName);
            fixed (byte* text = encoded, words = new byte[encoded.Length + 1])
            {
                int count = UsualCount;
                do
                {
                    _parts = new NamePart[count];
                    fixed (NamePart* parts = _parts)
                    {
                        count = NativeDecoder.TypeName(text, encoded.Length, words, parts, _parts.Length);
                    }
                }
                while (count > _parts.Length);
                return count >= 0 ? ReadType()
                    : throw new ArgumentException("The type name '" + typeName + "' is malformed.", nameof(typeName));
            }
        }

        private string ReadWord()
        {
            NamePart part = _parts[_position++];
            return Encoding.UTF8.GetString(part.Word, part.WordSize);
        }

        private Type ReadType()
        {
            string assembly = _parts[_position].Kind == NamePartKind.Assembly ? ReadWord() : null;
            var names = new List<string>();
            while (_parts[_position].Kind == NamePartKind.Name)
            {
                names.Add(ReadWord());
            }
            var arguments = new Type[_parts[_position++].Number];
            for (int i = 0; i < arguments.Length; i++)
            {
                arguments[i] = ReadType();
            }
            Type type = assembly != null ? Lookup(Assembly.Load(assembly), names)
                : Lookup(_home, names) ?? Lookup(typeof(object).Assembly, names);
            if (type == null)
            {
                throw new TypeLoadException("There is no type '" + string.Join("+", names) + "'.");
            }
            type = arguments.Length == 0 ? type : type.MakeGenericType(arguments);
            for (NamePart suffix; (suffix = _parts[_position++]).Kind != NamePartKind.End;)
            {
                type = suffix.Kind == NamePartKind.Pointer ? type.MakePointerType()
                    : suffix.Kind == NamePartKind.ByRef ? type.MakeByRefType()
                    : suffix.Kind == NamePartKind.Vector ? type.MakeArrayType() : type.MakeArrayType(suffix.Number);
            }
            return type;
        }

        private Type Lookup(Assembly assembly, List<string> names)
        {
            int dot = names[0].LastIndexOf('.');
            Type type = _ignoreCase ? Array.Find(assembly.GetTypes(), other => names[0].Equals(other.FullName,
                StringComparison.OrdinalIgnoreCase))
                : RuntimeType.FromHandle(NativeModule.FindType(assembly.ManifestModule.Handle,
                names[0].Substring(0, Math.Max(dot, 0)), names[0].Substring(dot + 1)));
            for (int i = 1; i < names.Count; i++)
            {
                type = type?.GetNestedType(names[i], Type.AnyDeclared | (_ignoreCase ? BindingFlags.IgnoreCase : 0));
            }
            return type;
        }
    }
}
