using System.Collections.Generic;
using System.Reflection;
using System.Threading;

namespace System
{
    /// <summary>The engine makes one of these for each type, and runs no constructor. It keeps the type's
    /// members.</summary>
    internal sealed class RuntimeType : TypeInfo
    {
        public readonly IntPtr Value;
        public EnumInfo EnumInfo;
        private RuntimeFieldInfo[] _fields;
        private RuntimeFieldInfo[] _instanceFields;
        private RuntimeFieldInfo[] _comparedFields;
        private MethodInfo[] _methods;
        private PropertyInfo[] _properties;
        private EventInfo[] _events;
        private Dictionary<IntPtr, MethodBase> _methodsByHandle;
        private Dictionary<MemberInfo, MemberInfo> _inherited;

        public RuntimeFieldInfo[] Fields =>
            _fields ?? Publish(ref _fields, Collect(Value, NativeType.FieldAt, field => new RuntimeFieldInfo(field)));

        public RuntimeFieldInfo[] InstanceFields =>
            _instanceFields ?? (_instanceFields = Array.FindAll(Fields, field => !field.IsStatic));

        /// <summary>An inline array declares only its first element, so its fields do not make up its value.</summary>
        public RuntimeFieldInfo[] ComparedFields => _comparedFields ?? (_comparedFields =
            Metadata.HasAttribute(ModuleHandle, MetadataToken, "System.Runtime.CompilerServices", "InlineArrayAttribute")
            ? throw new NotSupportedException("The inline array " + this + " must override Equals and GetHashCode.")
            : InstanceFields);

        public MethodInfo[] Methods => _methods ?? (_methods = MethodsOf<MethodInfo>());
        public ConstructorInfo[] Constructors => MethodsOf<ConstructorInfo>();

        public PropertyInfo[] Properties =>
            _properties ?? Publish(ref _properties, Mapped<PropertyInfo>(Column.PropertyMapParent,
            Column.PropertyMapList, row => new RuntimePropertyInfo(this, row)));

        public EventInfo[] Events => _events ?? Publish(ref _events,
            Mapped<EventInfo>(Column.EventMapParent, Column.EventMapList, row => new RuntimeEventInfo(this, row)));

        public Type[] NestedTypes => Metadata.Search(ModuleHandle, Column.EnclosingClass, MetadataToken)
            .ConvertAll(row => Module.ResolveType(Metadata.Cell(ModuleHandle, Column.NestedClass, row))).ToArray();

        public static RuntimeType From(Type type) => (RuntimeType)Throw.NotNull(type, nameof(type));
        public static RuntimeType FromHandle(IntPtr handle) => NativeType.ObjectOf(handle);

        public static Type[] Collect(IntPtr owner, Func<IntPtr, int, IntPtr> itemAt) =>
            Collect<Type>(owner, itemAt, FromHandle);

        /// <summary>Makes an instance, and runs no constructor.</summary>
        public object Allocate()
        {
            if (IsAbstract || ContainsGenericParameters)
            {
                throw new MemberAccessException("There can be no instance of " + this +
                    ", which is abstract or open.");
            }
            if (HasElementType || IsFunctionPointer || IsByRefLike || this == typeof(string) || this == typeof(void) ||
                IsSubclassOf(typeof(Delegate)))
            {
                throw new NotSupportedException("There can be no instance of " + this + " in this way.");
            }
            return NativeType.Allocate(Value);
        }

        public MethodBase MethodFor(IntPtr handle, string name)
        {
            lock (_methodsByHandle ?? Publish(ref _methodsByHandle, new Dictionary<IntPtr, MethodBase>()))
            {
                if (!_methodsByHandle.TryGetValue(handle, out MethodBase method))
                {
                    _methodsByHandle[handle] = method = name == ".ctor" || name == ".cctor"
                        ? (MethodBase)new RuntimeConstructorInfo(handle) : new RuntimeMethodInfo(handle);
                }
                return method;
            }
        }

        /// <summary>Returns a member of this type or of a base as this type reflects it.</summary>
        public T Reflect<T>(T member) where T : MemberInfo
        {
            if (member == null || member.ReflectedType == this)
            {
                return member;
            }
            lock (_inherited ?? Publish(ref _inherited, new Dictionary<MemberInfo, MemberInfo>()))
            {
                if (!_inherited.TryGetValue(member, out MemberInfo copy))
                {
                    _inherited[member] = copy = member.CopyFor(this);
                }
                return (T)copy;
            }
        }

        /// <summary>A derived type does not see a private accessor.</summary>
        public MethodInfo ReflectAccessor(MethodInfo accessor) => accessor?.IsPrivate == false ? Reflect(accessor) : null;

        public MethodInfo Accessor(int owner, Semantics kind)
        {
            IntPtr module = ModuleHandle;
            int row = Metadata.Search(module, Column.SemanticsAssociation,
                owner).Find(other => Metadata.Cell(module, Column.SemanticsKind, other) == (int)kind);
            int token = Metadata.Cell(module, Column.SemanticsMethod, row);
            return Array.Find(Methods, method => method.MetadataToken == token);
        }

        private static T Publish<T>(ref T field, T value) where T : class =>
            Interlocked.CompareExchange(ref field, value, null) ?? value;

        private static T[] Collect<T>(IntPtr owner, Func<IntPtr, int, IntPtr> itemAt, Func<IntPtr, T> wrap)
        {
            int count = 0;
            while (itemAt(owner, count) != IntPtr.Zero)
            {
                count++;
            }
            var items = new T[count];
            for (int i = 0; i < count; i++)
            {
                items[i] = wrap(itemAt(owner, i));
            }
            return items;
        }

        private T[] MethodsOf<T>() where T : MethodBase => Array.ConvertAll(Array.FindAll(Collect(Value,
            NativeType.MethodAt, MethodBase.FromHandle), method => method is T), method => (T)method);

        private T[] Mapped<T>(Column parent, Column list, Converter<int, T> wrap) => Metadata.Members(ModuleHandle,
            list, Metadata.NextMatch(ModuleHandle, parent, MetadataToken, 0)).ConvertAll(wrap).ToArray();
    }
}
