using System.Collections.Generic;

namespace System.Reflection
{
    public static class RuntimeReflectionExtensions
    {
        private const BindingFlags Any = Type.AnyDeclared & ~BindingFlags.DeclaredOnly;

        public static MethodInfo GetMethodInfo(this Delegate del) => Throw.NotNull(del, nameof(del)).Method;

        public static MethodInfo GetRuntimeMethod(this Type type, string name, Type[] parameters) =>
            type.GetMethod(name, parameters);

        public static FieldInfo GetRuntimeField(this Type type, string name) => type.GetField(name);
        public static PropertyInfo GetRuntimeProperty(this Type type, string name) => type.GetProperty(name);
        public static IEnumerable<FieldInfo> GetRuntimeFields(this Type type) => type.GetFields(Any);
        public static IEnumerable<MethodInfo> GetRuntimeMethods(this Type type) => type.GetMethods(Any);
        public static IEnumerable<PropertyInfo> GetRuntimeProperties(this Type type) => type.GetProperties(Any);
    }
}
