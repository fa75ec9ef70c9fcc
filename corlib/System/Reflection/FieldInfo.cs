using System.Globalization;

namespace System.Reflection
{
    public abstract unsafe class FieldInfo : MemberInfo
    {
        private readonly IntPtr _handle;
        private readonly MemberFacts _facts;
        private string _name;
        private Type _type;

        internal FieldInfo(IntPtr handle) => NativeMember.DescribeField(_handle = handle, out _facts);

        public override string Name => _name ?? (_name = string.FromUtf8(_facts.Name));
        public override MemberTypes MemberType => MemberTypes.Field;
        public override Type DeclaringType => RuntimeType.FromHandle(_facts.Parent);
        public override int MetadataToken => _facts.Token;
        public Type FieldType => _type ?? (_type = RuntimeType.FromHandle(NativeMember.FieldType(_handle)));
        public RuntimeFieldHandle FieldHandle => new RuntimeFieldHandle(_handle);
        public FieldAttributes Attributes => (FieldAttributes)_facts.Flags;
        public bool IsPublic => (Attributes & FieldAttributes.FieldAccessMask) == FieldAttributes.Public;
        public bool IsPrivate => (Attributes & FieldAttributes.FieldAccessMask) == FieldAttributes.Private;
        public bool IsFamily => (Attributes & FieldAttributes.FieldAccessMask) == FieldAttributes.Family;
        public bool IsAssembly => (Attributes & FieldAttributes.FieldAccessMask) == FieldAttributes.Assembly;
        public bool IsFamilyOrAssembly => (Attributes & FieldAttributes.FieldAccessMask) == FieldAttributes.FamORAssem;

        public bool IsFamilyAndAssembly =>
            (Attributes & FieldAttributes.FieldAccessMask) == FieldAttributes.FamANDAssem;

        public bool IsStatic => (Attributes & FieldAttributes.Static) != 0;
        public bool IsInitOnly => (Attributes & FieldAttributes.InitOnly) != 0;
        public bool IsLiteral => (Attributes & FieldAttributes.Literal) != 0;
        public bool IsSpecialName => (Attributes & FieldAttributes.SpecialName) != 0;
        public bool IsNotSerialized => (Attributes & FieldAttributes.NotSerialized) != 0;
        internal override BindingFlags Binding => BindingOf(IsPublic, IsStatic);
        internal override bool IsInherited => !IsPrivate;

        public static bool operator ==(FieldInfo left, FieldInfo right) => (object)left == (object)right;
        public static bool operator !=(FieldInfo left, FieldInfo right) => (object)left != (object)right;

        public static FieldInfo GetFieldFromHandle(RuntimeFieldHandle handle)
        {
            NativeMember.DescribeField(handle.Value != IntPtr.Zero ? handle.Value
                : throw new ArgumentException("The handle is empty."), out MemberFacts facts);
            return Array.Find(RuntimeType.FromHandle(facts.Parent).Fields, field => field.FieldHandle == handle);
        }

        public static FieldInfo GetFieldFromHandle(RuntimeFieldHandle handle, RuntimeTypeHandle declaringType) =>
            GetFieldFromHandle(handle);

        public object GetRawConstantValue() =>
            IsLiteral ? Metadata.Constant(ModuleHandle, MetadataToken) : throw new InvalidOperationException();

        public object GetValue(object obj)
        {
            if (!IsLiteral)
            {
                return Read(CheckTarget(obj));
            }
            object value = GetRawConstantValue();
            return FieldType.IsEnum ? Enum.ToObject(FieldType, value) : value;
        }

        public void SetValue(object obj, object value)
        {
            if (IsLiteral)
            {
                throw new FieldAccessException("A constant cannot be changed.");
            }

            // Finding a static field runs its type's initialiser, unless this call comes from there.
            void* address = NativeMember.FieldAddress(_handle, CheckTarget(obj));
            if (IsStatic && IsInitOnly && !NativeType.IsBeingInitialised(_facts.Parent))
            {
                throw new FieldAccessException("The static readonly field '" + Name + "' cannot change once '" +
                    DeclaringType + "' has been initialised.");
            }
            NativeType.Unbox(FieldType.Handle, Coercion.Coerce(value, FieldType), address);
        }

        public void SetValue(object obj, object value, BindingFlags invokeAttr, Binder binder, CultureInfo culture) =>
            SetValue(obj, value);

        public override string ToString() => FieldType.ShortName + " " + Name;

        /// <summary>Reads the field of a target that is known to have it.</summary>
        internal object Read(object target) =>
            NativeType.Box(FieldType.Handle, NativeMember.FieldAddress(_handle, target));

        private object CheckTarget(object obj)
        {
            if (DeclaringType.ContainsGenericParameters)
            {
                Throw.InvalidOperation("The field's type has generic parameters with no arguments.");
            }
            if (!IsStatic && obj == null)
            {
                throw new TargetException("An instance field needs an object, not null.");
            }
            return IsStatic || DeclaringType.IsInstanceOfType(obj) ? obj
                : throw new ArgumentException("The field '" + Name + "' belongs to '" + DeclaringType +
                "', but the object is a '" + obj.GetType() + "'.");
        }
    }
}
