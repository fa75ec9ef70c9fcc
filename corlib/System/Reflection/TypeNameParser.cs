using System.Collections.Generic;
using System.IO;
using System.Runtime.CompilerServices;
using System.Text;

namespace System.Reflection
{
    /// <summary>Finds a type from a name such as "N.Outer+Inner`1[[System.Int32, mscorlib]][], Library".</summary>
    internal sealed class TypeNameParser
    {
        private readonly string _text;
        private readonly Assembly _home;
        private readonly bool _ignoreCase;
        private int _position;

        private TypeNameParser(string text, Assembly home, bool ignoreCase)
        {
            _text = text;
            _home = home;
            _ignoreCase = ignoreCase;
        }

        public static Type Find(string typeName, Assembly home, bool throwOnError, bool ignoreCase)
        {
            var parser = new TypeNameParser(Throw.NotNull(typeName, nameof(typeName)), home, ignoreCase);
            try
            {
                Type type = parser.ReadType(true);
                return parser._position == typeName.Length ? type : throw parser.Malformed();
            }
            catch (SystemException failure) when (!throwOnError &&
                (failure is TypeLoadException || failure is FileNotFoundException || failure is ArgumentException))
            {
                return null;
            }
        }

        private Exception Malformed() =>
            new ArgumentException("The type name '" + _text + "' is malformed.", "typeName");

        private char Peek(int ahead = 0) => _position + ahead < _text.Length ? _text[_position + ahead] : '\0';

        private bool Accept(char expected)
        {
            while (Peek() == ' ')
            {
                _position++;
            }
            bool found = Peek() == expected;
            _position += found ? 1 : 0;
            return found;
        }

        private void Expect(char expected)
        {
            if (!Accept(expected))
            {
                throw Malformed();
            }
        }

        private string ReadUntil(string stops)
        {
            var name = new StringBuilder();
            for (; Peek() != 0 && !stops.Contains(Peek()); _position++)
            {
                _position += Peek() == '\\' && Peek(1) != 0 ? 1 : 0;
                name.Append(Peek());
            }
            return name.ToString().Trim();
        }

        private Type ReadType(bool allowsAssembly)
        {
            RuntimeHelpers.EnsureSufficientExecutionStack();
            var names = new List<string>();
            do
            {
                names.Add(ReadUntil("+,[]*&"));
            }
            while (Accept('+'));
            var arguments = new List<Type>();
            if (Peek() == '[' && !",*]".Contains(Peek(1)) && Accept('['))
            {
                do
                {
                    bool isQualified = Accept('[');
                    arguments.Add(ReadType(isQualified));
                    if (isQualified)
                    {
                        Expect(']');
                    }
                }
                while (Accept(','));
                Expect(']');
            }
            var suffixes = new List<Func<Type, Type>>();
            for (Func<Type, Type> suffix; (suffix = ReadSuffix()) != null;)
            {
                suffixes.Add(suffix);
            }
            Type type = allowsAssembly && Accept(',') ? Lookup(Assembly.Load(ReadUntil("]")), names)
                : Lookup(_home, names) ?? Lookup(typeof(object).Assembly, names);
            if (type == null)
            {
                throw new TypeLoadException("There is no type '" + string.Join("+", names) + "'.");
            }
            type = arguments.Count == 0 ? type : type.MakeGenericType(arguments.ToArray());
            foreach (Func<Type, Type> suffix in suffixes)
            {
                type = suffix(type);
            }
            return type;
        }

        private Func<Type, Type> ReadSuffix()
        {
            if (Accept('*'))
            {
                return type => type.MakePointerType();
            }
            if (Accept('&'))
            {
                return type => type.MakeByRefType();
            }
            if (!Accept('['))
            {
                return null;
            }
            bool isVector = !Accept('*');
            int rank = 1;
            while (Accept(','))
            {
                rank++;
            }
            Expect(']');
            return type => isVector && rank == 1 ? type.MakeArrayType() : type.MakeArrayType(rank);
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
