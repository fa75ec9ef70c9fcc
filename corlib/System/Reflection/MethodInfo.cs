namespace System.Reflection
{
    public abstract class MethodInfo : MethodBase
    {
        internal MethodInfo(IntPtr handle) : base(handle) { }

        public override MemberTypes MemberType => MemberTypes.Method;
        public Type ReturnType => ResultType;
        public ParameterInfo ReturnParameter => new RuntimeParameterInfo(this, -1, ResultType);
        public ICustomAttributeProvider ReturnTypeCustomAttributes => ReturnParameter;

        internal override MemberInfo Overridden
        {
            get
            {
                for (Type type = DeclaringType.BaseType; type != null && IsOverride; type = type.BaseType)
                {
                    foreach (MethodInfo method in ((RuntimeType)type).Methods)
                    {
                        if (method.IsVirtual && Hides(method))
                        {
                            return method;
                        }
                    }
                }
                return null;
            }
        }

        private bool IsOverride => IsVirtual && (Attributes & MethodAttributes.NewSlot) == 0;

        public static bool operator ==(MethodInfo left, MethodInfo right) => (object)left == (object)right;
        public static bool operator !=(MethodInfo left, MethodInfo right) => (object)left != (object)right;

        public MethodInfo GetBaseDefinition() =>
            IsVirtual ? ((MethodInfo)Overridden)?.GetBaseDefinition() ?? (MethodInfo)FromHandle(Handle) : this;

        public MethodInfo GetGenericMethodDefinition() =>
            IsGenericMethod ? (MethodInfo)FromHandle(Facts.Definition) : throw new InvalidOperationException();

        public MethodInfo MakeGenericMethod(params Type[] typeArguments)
        {
            if (!IsGenericMethodDefinition)
            {
                Throw.InvalidOperation(this + " has no generic parameters of its own to fill in.");
            }
            GenericRules.Check(GetGenericArguments(), Throw.NotNull(typeArguments, nameof(typeArguments)),
                DeclaringType.GetGenericArguments(), typeArguments);
            return ((RuntimeType)ReflectedType).Reflect(
                (MethodInfo)FromHandle(NativeMember.Instantiate(Handle, Type.Handles(typeArguments))));
        }

        public Delegate CreateDelegate(Type delegateType) => Delegate.CreateDelegate(delegateType, this);

        public Delegate CreateDelegate(Type delegateType, object target) =>
            Delegate.CreateDelegate(delegateType, target, this);

        public T CreateDelegate<T>() => (T)(object)CreateDelegate(typeof(T));
        public T CreateDelegate<T>(object target) => (T)(object)CreateDelegate(typeof(T), target);

        internal override bool Hides(MemberInfo inherited) =>
            IsOverride && Name == inherited.Name && HasSameParameters((MethodBase)inherited);
    }
}
