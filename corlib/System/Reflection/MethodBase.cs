using System.Globalization;

namespace System.Reflection
{
    public abstract unsafe class MethodBase : MemberInfo
    {
        internal readonly IntPtr Handle;
        internal readonly MemberFacts Facts;
        private string _name;
        private Type[] _parameterTypes;

        internal MethodBase(IntPtr handle) => NativeMember.DescribeMethod(Handle = handle, out Facts);

        public override string Name => _name ?? (_name = string.FromUtf8(Facts.Name));
        public override Type DeclaringType => RuntimeType.FromHandle(Facts.Parent);
        public override int MetadataToken => Facts.Token;
        public RuntimeMethodHandle MethodHandle => new RuntimeMethodHandle(Handle);
        public MethodAttributes Attributes => (MethodAttributes)Facts.Flags;
        public MethodImplAttributes MethodImplementationFlags => (MethodImplAttributes)Facts.ImplFlags;

        public CallingConventions CallingConvention => (NativeMember.IsVararg(Handle) ? CallingConventions.VarArgs
            : CallingConventions.Standard) | (IsStatic ? 0 : CallingConventions.HasThis);

        public bool IsPublic => (Attributes & MethodAttributes.MemberAccessMask) == MethodAttributes.Public;
        public bool IsPrivate => (Attributes & MethodAttributes.MemberAccessMask) == MethodAttributes.Private;
        public bool IsFamily => (Attributes & MethodAttributes.MemberAccessMask) == MethodAttributes.Family;
        public bool IsAssembly => (Attributes & MethodAttributes.MemberAccessMask) == MethodAttributes.Assembly;

        public bool IsFamilyOrAssembly =>
            (Attributes & MethodAttributes.MemberAccessMask) == MethodAttributes.FamORAssem;

        public bool IsFamilyAndAssembly =>
            (Attributes & MethodAttributes.MemberAccessMask) == MethodAttributes.FamANDAssem;

        public bool IsStatic => (Attributes & MethodAttributes.Static) != 0;
        public bool IsAbstract => (Attributes & MethodAttributes.Abstract) != 0;
        public bool IsVirtual => (Attributes & MethodAttributes.Virtual) != 0;
        public bool IsFinal => (Attributes & MethodAttributes.Final) != 0;
        public bool IsHideBySig => (Attributes & MethodAttributes.HideBySig) != 0;
        public bool IsSpecialName => (Attributes & MethodAttributes.SpecialName) != 0;
        public bool IsConstructor => this is ConstructorInfo && !IsStatic;
        public bool IsGenericMethod => Facts.ArgumentCount != 0;
        public bool IsGenericMethodDefinition => IsGenericMethod && Facts.Definition == Handle;
        public bool IsConstructedGenericMethod => Facts.Definition != Handle;

        public bool ContainsGenericParameters => DeclaringType.ContainsGenericParameters ||
            (IsGenericMethod && Array.Exists(GetGenericArguments(), type => type.ContainsGenericParameters));

        internal override BindingFlags Binding => BindingOf(IsPublic, IsStatic);
        internal override bool IsInherited => !IsPrivate;
        internal Type ResultType => RuntimeType.FromHandle(NativeMember.Result(Handle));

        internal Type[] ParameterTypes =>
            _parameterTypes ?? (_parameterTypes = RuntimeType.Collect(Handle, NativeMember.ParameterAt));

        public static bool operator ==(MethodBase left, MethodBase right) => (object)left == (object)right;
        public static bool operator !=(MethodBase left, MethodBase right) => (object)left != (object)right;

        public static MethodBase GetMethodFromHandle(RuntimeMethodHandle handle) =>
            FromHandle(handle.Value) ?? throw new ArgumentException("The handle is empty.");

        public static MethodBase GetMethodFromHandle(RuntimeMethodHandle handle, RuntimeTypeHandle declaringType) =>
            GetMethodFromHandle(handle);

        public static MethodBase GetCurrentMethod() => throw Assembly.UnknownCaller();
        public MethodImplAttributes GetMethodImplementationFlags() => MethodImplementationFlags;
        public Type[] GetGenericArguments() => RuntimeType.Collect(Handle, NativeMember.ArgumentAt);

        public ParameterInfo[] GetParameters()
        {
            var parameters = new ParameterInfo[ParameterTypes.Length];
            for (int i = 0; i < parameters.Length; i++)
            {
                parameters[i] = new RuntimeParameterInfo(this, i, ParameterTypes[i]);
            }
            return parameters;
        }

        public object Invoke(object obj, object[] parameters) =>
            Invoke(obj, BindingFlags.Default, null, parameters, null);

        public object Invoke(object obj, BindingFlags invokeAttr, Binder binder, object[] parameters,
            CultureInfo culture)
        {
            if (ContainsGenericParameters)
            {
                Throw.InvalidOperation("A method cannot be invoked while it has generic parameters with no arguments.");
            }
            if (!IsStatic && !DeclaringType.IsInstanceOfType(obj))
            {
                throw new TargetException(obj == null ? "An instance method needs an object, not null."
                    : "The method belongs to " + DeclaringType + ", but the object is a " + obj.GetType() + ".");
            }
            if (IsStatic && IsAbstract || NativeMember.IsVararg(Handle))
            {
                throw new NotSupportedException("The method '" + this + "' cannot be called through reflection.");
            }
            object[] arguments = Arguments(parameters);
            object result;
            IntPtr method = HandleFor(obj);
            bool takesVector = obj is Array && !IsStatic && FromHandle(method).IsStatic;
            try
            {
                result = NativeMember.Invoke(method, obj,
                    takesVector ? Array.Concat<object>(new[] { obj }, arguments) : arguments);
            }
            catch (Exception failure)
            {
                if ((invokeAttr & BindingFlags.DoNotWrapExceptions) != 0)
                {
                    throw;
                }
                throw new TargetInvocationException(failure);
            }
            for (int i = 0; i < arguments.Length; i++)
            {
                if (ParameterTypes[i].IsByRef)
                {
                    parameters[i] = arguments[i];
                }
            }
            return result;
        }

        public override string ToString() => ResultType.ShortName + " " + Name + (IsGenericMethod ? "[" +
            Type.ShortNames(GetGenericArguments(), ",") + "]" : "") + "(" + Type.ShortNames(ParameterTypes, ", ") + ")";

        /// <summary>The compiler names the caller at each direct call. Through a delegate or reflection it can name
        /// only corlib's own method, and the stack says who called that.</summary>
        internal static MethodBase CallerFor(RuntimeMethodHandle named)
        {
            MethodBase method = FromHandle(named.Value);
            return method.Module != typeof(object).Module ? method : FromHandle(NativeMember.CallerOfCore()) ?? method;
        }

        internal static MethodBase GetCurrentMethodFor(RuntimeMethodHandle caller)
        {
            MethodBase method = CallerFor(caller);
            return method.Module.ResolveMethod(method.MetadataToken);
        }

        internal static MethodBase FromHandle(IntPtr handle)
        {
            if (handle == IntPtr.Zero)
            {
                return null;
            }
            NativeMember.DescribeMethod(handle, out MemberFacts facts);
            return RuntimeType.FromHandle(facts.Parent).MethodFor(handle, string.FromUtf8(facts.Name));
        }

        /// <summary>Returns the method that a virtual call on target reaches.</summary>
        internal IntPtr HandleFor(object target) => target != null && IsVirtual && !IsStatic && !DeclaringType.IsValueType
            ? NativeMember.Dispatch(target.GetType().Handle, Handle) : Handle;

        internal bool HasSameParameters(MethodBase other)
        {
            if (Facts.ArgumentCount != other.Facts.ArgumentCount ||
                ParameterTypes.Length != other.ParameterTypes.Length)
            {
                return false;
            }
            for (int i = 0; i < ParameterTypes.Length; i++)
            {
                if (ParameterTypes[i] != other.ParameterTypes[i].Substitute(Type.EmptyTypes, GetGenericArguments()))
                {
                    return false;
                }
            }
            return true;
        }

        internal object[] Arguments(object[] given)
        {
            var arguments = new object[ParameterTypes.Length];
            if (arguments.Length != (given?.Length ?? 0))
            {
                throw new TargetParameterCountException("There has to be one argument for each parameter.");
            }
            for (int i = 0; i < arguments.Length; i++)
            {
                Type type = ParameterTypes[i];
                object value = given[i] is Missing ? DefaultFor(GetParameters()[i]) : given[i];
                arguments[i] = Coercion.Coerce(value, type.IsByRef ? type.GetElementType() : type);
            }
            return arguments;
        }

        /// <summary>The constant of a nullable enum is stored as a number.</summary>
        private static object DefaultFor(ParameterInfo parameter)
        {
            Type inner = Nullable.GetUnderlyingType(parameter.ParameterType);
            object value = parameter.DefaultValue;
            return inner?.IsEnum == true && value != null && parameter.HasDefaultValue ? Enum.ToObject(inner, value)
                : value;
        }
    }
}
