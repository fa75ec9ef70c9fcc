using System.Reflection;

namespace System
{
    public abstract unsafe partial class Type
    {
        public override string Name =>
            HasElementType ? GetElementType().Name + Suffix : string.FromUtf8(Facts.Name) ?? "";

        public string Namespace =>
            HasElementType ? GetElementType().Namespace : IsNested ? DeclaringType.Namespace : OwnNamespace;

        public string AssemblyQualifiedName => FullName == null ? null : FullName + ", " + Assembly.FullName;

        public string FullName => HasElementType ? (GetElementType().FullName == null ? null
            : GetElementType().FullName + Suffix) : ContainsGenericParameters && !IsGenericTypeDefinition ? null
            : !IsConstructedGenericType ? DefinitionName : DefinitionName + "[[" +
            string.Join("],[", Array.ConvertAll(GetGenericArguments(), type => type.AssemblyQualifiedName)) + "]]";

        /// <summary>The name as the signature of a member shows it.</summary>
        internal string ShortName => HasElementType ? GetElementType().ShortName + Suffix
            : IsPrimitive || IsNested || Kind == Element.Void || this == typeof(TypedReference) ? Name : ToString();

        private string OwnNamespace =>
            Facts.Namespace == null || *(byte*)Facts.Namespace == 0 ? null : string.FromUtf8(Facts.Namespace);

        private string DefinitionName => (IsNested ? DeclaringType.DefinitionName + "+" : "") + (OwnNamespace == null
            ? Name : OwnNamespace + "." + Name);

        private string Suffix => IsByRef ? "&" : IsPointer ? "*" : IsSZArray ? "[]" : GetArrayRank() == 1 ? "[*]"
            : "[" + new string(',', GetArrayRank() - 1) + "]";

        public static Type GetType(string typeName) => GetType(typeName, false);
        public static Type GetType(string typeName, bool throwOnError) => GetType(typeName, throwOnError, false);

        public static Type GetType(string typeName, bool throwOnError, bool ignoreCase) => TypeFinder.Find(typeName,
            Assembly.GetEntryAssembly() ?? typeof(object).Assembly, throwOnError, ignoreCase);

        public override string ToString() => HasElementType ? GetElementType() + Suffix : IsGenericParameter ? Name
            : IsGenericType ? DefinitionName + "[" + string.Join<Type>(",", GetGenericArguments()) + "]"
            : DefinitionName;

        internal static string ShortNames(Type[] types, string separator) =>
            string.Join(separator, Array.ConvertAll(types, type =>
            type.IsByRef ? type.GetElementType().ShortName + " ByRef" : type.ShortName));

        internal static Type GetTypeFor(string typeName, RuntimeMethodHandle caller) =>
            GetTypeFor(typeName, false, false, caller);

        internal static Type GetTypeFor(string typeName, bool throwOnError, RuntimeMethodHandle caller) =>
            GetTypeFor(typeName, throwOnError, false, caller);

        internal static Type GetTypeFor(string typeName, bool throwOnError, bool ignoreCase,
            RuntimeMethodHandle caller) =>
            TypeFinder.Find(typeName, Assembly.GetExecutingAssemblyFor(caller), throwOnError, ignoreCase);
    }
}
