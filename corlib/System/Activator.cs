using System.Globalization;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace System
{
    public static class Activator
    {
        private const BindingFlags Usual = BindingFlags.Public | BindingFlags.Instance;

        public static T CreateInstance<T>()
        {
            if (!RuntimeHelpers.HasDefaultConstructor<T>())
            {
                return (T)CreateInstance(typeof(T));
            }
            try
            {
                return RuntimeHelpers.Construct<T>();
            }
            catch (Exception failure)
            {
                throw new TargetInvocationException(failure);
            }
        }

        public static object CreateInstance(Type type) => CreateInstance(type, false);

        public static object CreateInstance(Type type, params object[] args) =>
            CreateInstance(type, Usual, null, args, null);

        public static object CreateInstance(Type type, bool nonPublic) =>
            CreateInstance(type, nonPublic ? Usual | BindingFlags.NonPublic : Usual, null, null, null);

        public static object CreateInstance(Type type, BindingFlags bindingAttr, Binder binder, object[] args,
            CultureInfo culture)
        {
            if (Throw.NotNull(type, nameof(type)).ContainsGenericParameters)
            {
                Throw.Argument("There can be no instance of " + type +
                    ", which still has generic parameters.");
            }
            ConstructorInfo constructor = type.IsAbstract ? null
                : Overloads.Bind(type.GetConstructors((bindingAttr & BindingFlags.NonPublic) == 0 ? Usual
                : bindingAttr & ~BindingFlags.Static), ref args);
            if (constructor != null)
            {
                return constructor.Invoke(bindingAttr, binder, args, culture);
            }
            return type.IsValueType && (args?.Length ?? 0) == 0 ? Coercion.Coerce(null, type)
                : throw new MissingMethodException("No constructor of '" + type + "' takes these arguments.");
        }
    }
}
