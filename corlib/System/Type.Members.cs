using System.Collections.Generic;
using System.Globalization;
using System.Reflection;

namespace System
{
    public abstract partial class Type
    {
        internal const BindingFlags AnyDeclared = AnyPublic | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;
        private const BindingFlags AnyPublic = BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static;
        private const BindingFlags PublicInstance = BindingFlags.Public | BindingFlags.Instance;

        public ConstructorInfo TypeInitializer =>
            GetConstructor(BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic, EmptyTypes);

        public FieldInfo[] GetFields() => GetFields(AnyPublic);
        public FieldInfo[] GetFields(BindingFlags bindingAttr) => FindFields(null, bindingAttr);
        public FieldInfo GetField(string name) => GetField(name, AnyPublic);

        public FieldInfo GetField(string name, BindingFlags bindingAttr) =>
            Overloads.Only(FindFields(Throw.NotNull(name, nameof(name)), bindingAttr));

        public MethodInfo[] GetMethods() => GetMethods(AnyPublic);
        public MethodInfo[] GetMethods(BindingFlags bindingAttr) => FindMethods(null, bindingAttr);
        public MethodInfo GetMethod(string name) => GetMethod(name, AnyPublic);

        public MethodInfo GetMethod(string name, BindingFlags bindingAttr) =>
            Overloads.Only(FindMethods(Throw.NotNull(name, nameof(name)), bindingAttr));

        public PropertyInfo[] GetProperties() => GetProperties(AnyPublic);
        public PropertyInfo[] GetProperties(BindingFlags bindingAttr) => FindProperties(null, bindingAttr);
        public PropertyInfo GetProperty(string name) => GetProperty(name, AnyPublic);

        public PropertyInfo GetProperty(string name, BindingFlags bindingAttr) =>
            Overloads.Only(FindProperties(Throw.NotNull(name, nameof(name)), bindingAttr));

        public EventInfo[] GetEvents() => GetEvents(AnyPublic);
        public EventInfo[] GetEvents(BindingFlags bindingAttr) => FindEvents(null, bindingAttr);
        public EventInfo GetEvent(string name) => GetEvent(name, AnyPublic);

        public EventInfo GetEvent(string name, BindingFlags bindingAttr) =>
            Overloads.Only(FindEvents(Throw.NotNull(name, nameof(name)), bindingAttr));

        public MethodInfo GetMethod(string name, Type[] types) => GetMethod(name, AnyPublic, types);
        public MethodInfo GetMethod(string name, Type[] types, ParameterModifier[] modifiers) => GetMethod(name, types);

        public MethodInfo GetMethod(string name, BindingFlags bindingAttr, Binder binder, Type[] types,
            ParameterModifier[] modifiers) => GetMethod(name, bindingAttr, types);

        public MethodInfo GetMethod(string name, BindingFlags bindingAttr, Type[] types) =>
            Overloads.Select(FindMethods(Throw.NotNull(name, nameof(name)), bindingAttr),
            Throw.NotNull(types, nameof(types)), method => method.ParameterTypes);

        public PropertyInfo GetProperty(string name, Type returnType) =>
            Overloads.Only(Array.FindAll(FindProperties(name, AnyPublic),
            property => property.PropertyType == returnType));

        public PropertyInfo GetProperty(string name, Type[] types) => GetProperty(name, null, types);

        public PropertyInfo GetProperty(string name, Type returnType, Type[] types) =>
            GetProperty(name, AnyPublic, null, returnType, types, null);

        public PropertyInfo GetProperty(string name, BindingFlags bindingAttr, Binder binder, Type returnType,
            Type[] types, ParameterModifier[] modifiers) => Overloads.Select(FindProperties(Throw.NotNull(name,
            nameof(name)), bindingAttr), Throw.NotNull(types, nameof(types)), property => returnType == null ||
            property.PropertyType == returnType ? property.IndexTypes : null);

        public ConstructorInfo[] GetConstructors() => GetConstructors(PublicInstance);

        public ConstructorInfo[] GetConstructors(BindingFlags bindingAttr) =>
            Find(null, bindingAttr | BindingFlags.DeclaredOnly, type => type.Constructors);

        public ConstructorInfo GetConstructor(Type[] types) => GetConstructor(PublicInstance, types);

        public ConstructorInfo GetConstructor(BindingFlags bindingAttr, Binder binder, Type[] types,
            ParameterModifier[] modifiers) => GetConstructor(bindingAttr, types);

        public ConstructorInfo GetConstructor(BindingFlags bindingAttr, Type[] types) =>
            Overloads.Select(GetConstructors(bindingAttr), Throw.NotNull(types, nameof(types)),
            method => method.ParameterTypes);

        public Type[] GetNestedTypes() => GetNestedTypes(AnyPublic);
        public Type[] GetNestedTypes(BindingFlags bindingAttr) => FindNestedTypes(null, bindingAttr);
        public Type GetNestedType(string name) => GetNestedType(name, AnyPublic);

        public Type GetNestedType(string name, BindingFlags bindingAttr) =>
            Overloads.Only(FindNestedTypes(Throw.NotNull(name, nameof(name)), bindingAttr));

        public MemberInfo[] GetMembers() => GetMembers(AnyPublic);
        public MemberInfo[] GetMembers(BindingFlags bindingAttr) => GetMember("*", bindingAttr);
        public MemberInfo[] GetMember(string name) => GetMember(name, AnyPublic);

        public MemberInfo[] GetMember(string name, BindingFlags bindingAttr) =>
            GetMember(name, MemberTypes.All, bindingAttr);

        public MemberInfo[] GetMember(string name, MemberTypes type, BindingFlags bindingAttr)
        {
            var members = new List<MemberInfo>(GetMethods(bindingAttr));
            members.AddRange(GetConstructors(bindingAttr));
            members.AddRange(GetProperties(bindingAttr));
            members.AddRange(GetEvents(bindingAttr));
            members.AddRange(GetFields(bindingAttr));
            members.AddRange(GetNestedTypes(bindingAttr));
            string prefix = Throw.NotNull(name, nameof(name)).EndsWith('*') ? name.TrimEnd('*') : null;
            return members.FindAll(member => (member.MemberType & type) != 0 && (prefix != null
                ? member.Name.StartsWith(prefix, Comparison(bindingAttr))
                : member.Name.Equals(name, Comparison(bindingAttr)))).ToArray();
        }

        public object InvokeMember(string name, BindingFlags invokeAttr, Binder binder, object target, object[] args)
        {
            BindingFlags flags = (invokeAttr & (BindingFlags.Public | BindingFlags.NonPublic)) == 0
                ? invokeAttr | AnyPublic : invokeAttr;
            if ((flags & BindingFlags.CreateInstance) != 0)
            {
                return Activator.CreateInstance(this, flags, binder, args, null);
            }
            FieldInfo field = (flags & (BindingFlags.GetField | BindingFlags.SetField)) != 0 ? GetField(name, flags)
                : null;
            if (field != null && (flags & BindingFlags.GetField) != 0)
            {
                return field.GetValue(target);
            }
            if (field != null)
            {
                field.SetValue(target, args[0]);
                return null;
            }
            string prefix = (flags & BindingFlags.GetProperty) != 0 ? "get_" : (flags & BindingFlags.SetProperty) != 0
                ? "set_" : "";
            MethodInfo method = Overloads.Bind(FindMethods(prefix + name, flags), ref args) ??
                throw new MissingMethodException("The method '" + this + "." + name + "' does not exist.");
            return method.Invoke(target, flags, binder, args, null);
        }

        public MethodInfo GetMethod(string name, int genericParameterCount, Type[] types) =>
            Overloads.Select(FindMethods(Throw.NotNull(name, nameof(name)), AnyPublic), types,
            method => method.Facts.ArgumentCount == genericParameterCount ? method.ParameterTypes : null);

        public MethodInfo GetMethod(string name, BindingFlags bindingAttr, Binder binder,
            CallingConventions callConvention, Type[] types, ParameterModifier[] modifiers) =>
            GetMethod(name, bindingAttr, types);

        public ConstructorInfo GetConstructor(BindingFlags bindingAttr, Binder binder,
            CallingConventions callConvention, Type[] types, ParameterModifier[] modifiers) =>
            GetConstructor(bindingAttr, types);

        public object InvokeMember(string name, BindingFlags invokeAttr, Binder binder, object target, object[] args,
            CultureInfo culture) => InvokeMember(name, invokeAttr, binder, target, args);

        public MemberInfo[] GetDefaultMembers() =>
            GetMember(this.GetCustomAttribute<DefaultMemberAttribute>()?.MemberName ?? "");

        private static StringComparison Comparison(BindingFlags flags) =>
            (flags & BindingFlags.IgnoreCase) != 0 ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal;

        private FieldInfo[] FindFields(string name, BindingFlags flags) =>
            Find<FieldInfo>(name, flags, type => type.Fields);

        private MethodInfo[] FindMethods(string name, BindingFlags flags) =>
            Find<MethodInfo>(name, flags, type => type.Methods);

        private PropertyInfo[] FindProperties(string name, BindingFlags flags) =>
            Find<PropertyInfo>(name, flags, type => type.Properties);

        private EventInfo[] FindEvents(string name, BindingFlags flags) =>
            Find<EventInfo>(name, flags, type => type.Events);

        private Type[] FindNestedTypes(string name, BindingFlags flags) =>
            Find(name, flags | BindingFlags.Instance | BindingFlags.DeclaredOnly, type => type.NestedTypes);

        private T[] Find<T>(string name, BindingFlags flags, Func<RuntimeType, T[]> membersOf) where T : MemberInfo
        {
            var found = new List<T>();
            for (Type type = this; type != null; type = (flags & BindingFlags.DeclaredOnly) != 0 ? null : type.BaseType)
            {
                int nearer = found.Count;
                foreach (T member in membersOf((RuntimeType)type))
                {
                    BindingFlags binding = member.Binding;
                    bool isReached = type == this || (member.IsInherited &&
                        ((binding & BindingFlags.Static) == 0 || (flags & BindingFlags.FlattenHierarchy) != 0));
                    if (isReached && (flags & binding) == binding && (name == null || name.Equals(member.Name,
                        Comparison(flags))) && found.FindIndex(0, nearer, other => other.Hides(member)) < 0)
                    {
                        found.Add(type == this ? member : ((RuntimeType)this).Reflect(member));
                    }
                }
            }
            return found.ToArray();
        }
    }
}
