using System.Reflection;
using System.Runtime.InteropServices;

namespace System
{
    /// <summary>Every Type is a RuntimeType; a program cannot derive its own.</summary>
    public abstract unsafe partial class Type : MemberInfo
    {
        public static readonly Type[] EmptyTypes = new Type[0];
        public static readonly object Missing = Reflection.Missing.Value;

        internal Type() { }

        public RuntimeTypeHandle TypeHandle => new RuntimeTypeHandle(Handle);
        public Type UnderlyingSystemType => this;
        public Assembly Assembly => Module.Assembly;
        public new Module Module => base.Module;
        public override MemberTypes MemberType =>
            IsNested && !IsGenericParameter ? MemberTypes.NestedType : MemberTypes.TypeInfo;
        public override int MetadataToken => HasElementType ? Metadata.Token(Column.TypeDefFlags, 0) : Facts.Token;

        public override Type DeclaringType => IsGenericMethodParameter ? DeclaringMethod.DeclaringType
            : IsGenericParameter ? Module.ResolveType(Owner) : HasElementType ? null
            : RuntimeType.FromHandle(NativeType.Enclosing(Handle));

        public MethodBase DeclaringMethod =>
            RequireParameter().IsGenericMethodParameter ? Module.ResolveMethod(Owner) : null;

        public Type BaseType => IsGenericParameter ? Array.Find(GetGenericParameterConstraints(),
            type => !type.IsInterface) ?? typeof(object) : RuntimeType.FromHandle(NativeType.Base(Handle));

        public TypeAttributes Attributes => IsArray ? TypeAttributes.Public | TypeAttributes.Sealed |
            TypeAttributes.Serializable : HasElementType || IsGenericParameter ? TypeAttributes.Public
            : (TypeAttributes)Facts.Flags;

        public bool IsPublic => (Attributes & TypeAttributes.VisibilityMask) == TypeAttributes.Public;
        public bool IsNotPublic => (Attributes & TypeAttributes.VisibilityMask) == TypeAttributes.NotPublic;
        public bool IsNestedPublic => (Attributes & TypeAttributes.VisibilityMask) == TypeAttributes.NestedPublic;
        public bool IsNestedPrivate => (Attributes & TypeAttributes.VisibilityMask) == TypeAttributes.NestedPrivate;
        public bool IsNestedFamily => (Attributes & TypeAttributes.VisibilityMask) == TypeAttributes.NestedFamily;
        public bool IsNestedAssembly => (Attributes & TypeAttributes.VisibilityMask) == TypeAttributes.NestedAssembly;

        public bool IsNestedFamORAssem =>
            (Attributes & TypeAttributes.VisibilityMask) == TypeAttributes.NestedFamORAssem;

        public bool IsNestedFamANDAssem =>
            (Attributes & TypeAttributes.VisibilityMask) == TypeAttributes.NestedFamANDAssem;

        public bool IsAbstract => (Attributes & TypeAttributes.Abstract) != 0;
        public bool IsSealed => (Attributes & TypeAttributes.Sealed) != 0;
        public bool IsInterface => (Attributes & TypeAttributes.Interface) != 0;
        public bool IsSpecialName => (Attributes & TypeAttributes.SpecialName) != 0;
        public bool IsImport => (Attributes & TypeAttributes.Import) != 0;
        public bool IsLayoutSequential => (Attributes & TypeAttributes.SequentialLayout) != 0;
        public bool IsExplicitLayout => (Attributes & TypeAttributes.ExplicitLayout) != 0;
        public bool IsAutoLayout => (Attributes & TypeAttributes.LayoutMask) == 0;

        public StructLayoutAttribute StructLayoutAttribute =>
            IsInterface || HasElementType || IsGenericParameter ? null : PseudoAttributes.LayoutOf(this);

        public bool IsSerializable => (Attributes & TypeAttributes.Serializable) != 0 || IsEnum ||
            IsSubclassOf(typeof(Delegate));

        public bool IsVisible => HasElementType ? GetElementType().IsVisible : (IsPublic || (IsNestedPublic &&
            DeclaringType.IsVisible)) && Array.TrueForAll(GenericTypeArguments, type => type.IsVisible);

        public bool IsNested => DeclaringType != null;
        public bool IsValueType => Facts.IsValue || (IsGenericParameter &&
            (GenericParameterAttributes & GenericParameterAttributes.NotNullableValueTypeConstraint) != 0);
        public bool IsEnum => Facts.IsEnum;
        public bool IsClass => !IsInterface && !IsValueType;

        public bool IsPrimitive =>
            (Kind >= Element.Boolean && Kind <= Element.R8) || Kind == Element.I || Kind == Element.U;

        public bool IsByRefLike => IsValueType && NativeType.IsByRefLike(Facts.Definition);
        public bool IsArray => IsSZArray || IsVariableBoundArray;
        public bool IsSZArray => Kind == Element.Vector;
        public bool IsVariableBoundArray => Kind == Element.Array;
        public bool IsByRef => Kind == Element.ByRef;
        public bool IsPointer => Kind == Element.Pointer;
        public bool IsFunctionPointer => Kind == Element.FunctionPointer;
        public bool IsGenericTypeParameter => Kind == Element.TypeParameter;
        public bool IsGenericMethodParameter => Kind == Element.MethodParameter;
        public bool HasElementType => Facts.Element != IntPtr.Zero;
        public bool IsGenericParameter => IsGenericTypeParameter || IsGenericMethodParameter;
        public bool IsGenericType => Facts.ArgumentCount != 0;
        public bool IsGenericTypeDefinition => IsGenericType && Facts.Definition == Handle;
        public bool IsConstructedGenericType => IsGenericType && Facts.Definition != Handle;
        public bool ContainsGenericParameters => Facts.IsOpen;
        public Type[] GenericTypeArguments => IsConstructedGenericType ? GetGenericArguments() : Array.Empty<Type>();
        public int GenericParameterPosition => RequireParameter().Facts.Number;

        public GenericParameterAttributes GenericParameterAttributes =>
            (GenericParameterAttributes)RequireParameter().Facts.Flags;

        internal IntPtr Handle => ((RuntimeType)this).Value;

        internal override IntPtr ModuleHandle =>
            GetElementType()?.ModuleHandle ?? (IsFunctionPointer ? typeof(object) : this).Facts.Module;

        internal override MemberInfo Overridden => BaseType;
        internal override BindingFlags Binding => BindingOf(IsNestedPublic, false);
        internal override bool IsInherited => false;
        private Element Kind => Facts.Kind;
        private int Owner => Metadata.Cell(ModuleHandle, Column.GenericParamOwner, MetadataToken);

        private TypeFacts Facts
        {
            get
            {
                NativeType.Describe(Handle, out TypeFacts facts);
                return facts;
            }
        }

        public static bool operator ==(Type left, Type right) => (object)left == (object)right;
        public static bool operator !=(Type left, Type right) => (object)left != (object)right;
        public static Type GetTypeFromHandle(RuntimeTypeHandle handle) => RuntimeType.FromHandle(handle.Value);
        public static RuntimeTypeHandle GetTypeHandle(object o) => Throw.NotNull(o, nameof(o)).GetType().TypeHandle;
        public static Type[] GetTypeArray(object[] args) => Array.ConvertAll(args, value => value.GetType());

        public static TypeCode GetTypeCode(Type type)
        {
            if (type == null)
            {
                return TypeCode.Empty;
            }
            Element kind = type.IsEnum ? type.Facts.Storage : type.Kind;

            // The codes from Boolean to Double are in the order of the elements.
            return kind >= Element.Boolean && kind <= Element.R8 ? TypeCode.Boolean + (kind - Element.Boolean)
                : kind == Element.String ? TypeCode.String : type == typeof(decimal) ? TypeCode.Decimal
                : type == typeof(DateTime) ? TypeCode.DateTime : type == typeof(DBNull) ? TypeCode.DBNull
                : TypeCode.Object;
        }

        public new Type GetType() => base.GetType();
        public bool Equals(Type o) => this == o;
        public bool IsEquivalentTo(Type other) => this == other;
        public Type GetElementType() => RuntimeType.FromHandle(Facts.Element);

        public int GetArrayRank() =>
            IsSZArray ? 1 : IsArray ? Facts.Number : throw new ArgumentException("The type is not an array.");

        public Type[] GetGenericArguments() =>
            GetElementType()?.GetGenericArguments() ?? RuntimeType.Collect(Handle, NativeType.ArgumentAt);

        public Type GetGenericTypeDefinition() => IsGenericType ? RuntimeType.FromHandle(Facts.Definition)
            : throw new InvalidOperationException("The type is not generic.");

        public Type[] GetGenericParameterConstraints()
        {
            IntPtr module = RequireParameter().ModuleHandle;
            IntPtr type = DeclaringType.Handle;
            IntPtr method = DeclaringMethod?.Handle ?? IntPtr.Zero;
            return Metadata.Search(module, Column.ConstraintOwner, MetadataToken).ConvertAll<Type>(row =>
                RuntimeType.FromHandle(Metadata.ResolveType(module, Metadata.Cell(module, Column.ConstraintType, row),
                type, method))).ToArray();
        }

        public Type[] GetInterfaces() => IsGenericParameter ? Array.FindAll(GetGenericParameterConstraints(),
            type => type.IsInterface) : RuntimeType.Collect(Handle, NativeType.InterfaceAt);

        public Type GetInterface(string name) => GetInterface(name, false);

        public Type GetInterface(string name, bool ignoreCase) => Array.Find(GetInterfaces(), type =>
            string.Compare(name.Contains('.') ? type.Namespace + "." + type.Name : type.Name, name, ignoreCase) == 0);

        public InterfaceMapping GetInterfaceMap(Type interfaceType)
        {
            if (!Throw.NotNull(interfaceType, nameof(interfaceType)).IsInterface ||
                !interfaceType.IsAssignableFrom(this))
            {
                Throw.Argument("The type does not implement that interface.", nameof(interfaceType));
            }
            if (IsSZArray && interfaceType.IsGenericType)
            {
                Throw.Argument("An array has no methods of its own for a generic interface.", nameof(interfaceType));
            }
            MethodInfo[] methods = Array.FindAll(interfaceType.GetMethods(AnyDeclared), method => method.IsVirtual);
            return new InterfaceMapping { InterfaceType = interfaceType, TargetType = this, InterfaceMethods = methods,
                TargetMethods = Array.ConvertAll(methods, ImplementationOf) };
        }

        public bool IsAssignableFrom(Type c) => c == this || (c != null &&
            (NativeType.IsAssignable(c.Handle, Handle) || (IsValueType && Nullable.GetUnderlyingType(this) == c)));

        public bool IsAssignableTo(Type targetType) => targetType?.IsAssignableFrom(this) == true;
        public bool IsInstanceOfType(object o) => IsAssignableFrom(o?.GetType());

        public bool IsSubclassOf(Type c) => Throw.NotNull(c, nameof(c)) != this &&
            (c == typeof(object) || BaseType == c || BaseType?.IsSubclassOf(c) == true);

        public Type MakeArrayType() => Wrap(Element.Vector, 0);
        public Type MakeByRefType() => Wrap(Element.ByRef, 0);
        public Type MakePointerType() => Wrap(Element.Pointer, 0);

        public Type MakeArrayType(int rank) => rank > 32
            ? throw new TypeLoadException("An array has at most 32 dimensions.") : rank > 0 ? Wrap(Element.Array, rank)
            : throw new IndexOutOfRangeException();

        public Type MakeGenericType(params Type[] typeArguments)
        {
            if (!IsGenericTypeDefinition)
            {
                Throw.InvalidOperation(this + " has no generic parameters of its own to fill in.");
            }
            GenericRules.Check(GetGenericArguments(), Throw.NotNull(typeArguments, nameof(typeArguments)),
                typeArguments, EmptyTypes);
            return RuntimeType.FromHandle(NativeType.Instantiate(Handle, Handles(typeArguments)));
        }

        public Type GetEnumUnderlyingType() => Enum.GetUnderlyingType(this);
        public string[] GetEnumNames() => Enum.GetNames(this);
        public Array GetEnumValues() => Enum.GetValues(this);
        public string GetEnumName(object value) => Enum.GetName(this, value);
        public bool IsEnumDefined(object value) => Enum.IsDefined(this, value);

        public bool IsTypeDefinition => !HasElementType && !IsGenericParameter && !IsConstructedGenericType;
        public bool IsMarshalByRef => typeof(MarshalByRefObject).IsAssignableFrom(this);

        internal static IntPtr[] Handles(Type[] types) => Array.ConvertAll(types, type => type.Handle);
        internal static bool AreSame(Type[] a, Type[] b) => new ReadOnlySpan<Type>(a).SequenceEqual(b);

        internal Type Substitute(Type[] typeArguments, Type[] methodArguments) => ContainsGenericParameters
            ? RuntimeType.FromHandle(NativeType.Substitute(Handle, Handles(typeArguments), Handles(methodArguments)))
            : this;

        private MethodInfo ImplementationOf(MethodInfo declared)
        {
            var found = (MethodInfo)MethodBase.FromHandle(NativeMember.MapInterface(Handle, declared.Handle));
            return found == null || found.DeclaringType.IsInterface ? found : ((RuntimeType)this).Reflect(found);
        }

        private Type Wrap(Element kind, int rank) => IsByRef ? throw new TypeLoadException("No type can be made of " +
            this + ".") : RuntimeType.FromHandle(NativeType.Wrap(kind, Handle, rank));

        private Type RequireParameter() => IsGenericParameter ? this
            : throw new InvalidOperationException(
            "The type is not a generic parameter.");
    }
}
