using System.Reflection;

namespace System
{
    internal static class DelegateBinder
    {
        public static Delegate Bind(Type type, object first, MethodInfo method, bool allowsClosed, bool throwOnFailure)
        {
            Throw.IfNull(method, nameof(method));
            MethodInfo invoke = Throw.NotNull(type, nameof(type)).BaseType == typeof(MulticastDelegate)
                ? type.GetMethod("Invoke")
                : throw new ArgumentException("The type is not a delegate type.", nameof(type));
            Type self = method.DeclaringType;
            bool isClosed = method.ParameterTypes.Length + (method.IsStatic ? 0 : 1) > invoke.ParameterTypes.Length;
            Type[] needed = method.IsStatic ? method.ParameterTypes : Array.Concat<Type>(new[] { self.IsValueType &&
                !isClosed ? self.MakeByRefType() : self }, method.ParameterTypes);
            int skipped = isClosed ? 1 : 0;
            bool fits = needed.Length == invoke.ParameterTypes.Length + skipped && !method.ContainsGenericParameters &&
                !type.ContainsGenericParameters && Passes(method.ReturnType, invoke.ReturnType);
            fits = fits && (isClosed ? allowsClosed && (first == null ? Passes(needed[0], typeof(object))
                : needed[0].IsInstanceOfType(first) && !(method.IsStatic && needed[0].IsValueType)) : first == null);
            for (int i = skipped; fits && i < needed.Length; i++)
            {
                fits = Passes(invoke.ParameterTypes[i - skipped], needed[i]);
            }
            if (!fits)
            {
                return throwOnFailure ? throw Unsuitable() : (Delegate)null;
            }
            return NativeMember.NewDelegate(type.Handle, first, method.HandleFor(first));
        }

        /// <summary>Does what a delegate's constructor does.</summary>
        public static Delegate Construct(Type type, object target, IntPtr function) => function == IntPtr.Zero
            ? throw new ArgumentNullException("method")
            : NativeMember.NewDelegate(type.Handle, target, NativeMember.MethodOfPointer(function));

        public static Delegate BindByName(Type type, object target, Type owner, string method)
        {
            BindingFlags flags = BindingFlags.Public | BindingFlags.NonPublic | (target == null ? BindingFlags.Static
                : BindingFlags.Instance);
            foreach (MethodInfo candidate in owner.GetMember(Throw.NotNull(method, nameof(method)), MemberTypes.Method,
                flags))
            {
                Delegate bound = Bind(type, target, candidate, target != null, false);
                if (bound != null)
                {
                    return bound;
                }
            }
            throw Unsuitable();
        }

        private static bool Passes(Type from, Type to) =>
            from == to || (from.IsEnum && from.GetEnumUnderlyingType() == to) ||
            (to.IsEnum && to.GetEnumUnderlyingType() == from) ||
            (!from.IsValueType && !from.IsByRef && !from.IsPointer && to.IsAssignableFrom(from));

        private static Exception Unsuitable() =>
            new ArgumentException(
            "The method's parameters or result do not suit the delegate type.");
    }
}
