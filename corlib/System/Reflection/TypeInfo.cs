using System.Collections.Generic;

namespace System.Reflection
{
    public abstract class TypeInfo : Type
    {
        internal TypeInfo() { }

        public Type[] GenericTypeParameters => IsGenericTypeDefinition ? GetGenericArguments() : EmptyTypes;
        public IEnumerable<Type> ImplementedInterfaces => GetInterfaces();
        public IEnumerable<ConstructorInfo> DeclaredConstructors => GetConstructors(AnyDeclared);
        public IEnumerable<EventInfo> DeclaredEvents => GetEvents(AnyDeclared);
        public IEnumerable<FieldInfo> DeclaredFields => GetFields(AnyDeclared);
        public IEnumerable<MemberInfo> DeclaredMembers => GetMembers(AnyDeclared);
        public IEnumerable<MethodInfo> DeclaredMethods => GetMethods(AnyDeclared);
        public IEnumerable<PropertyInfo> DeclaredProperties => GetProperties(AnyDeclared);

        public Type AsType() => this;
        public bool IsAssignableFrom(TypeInfo typeInfo) => IsAssignableFrom((Type)typeInfo);
        public EventInfo GetDeclaredEvent(string name) => GetEvent(name, AnyDeclared);
        public FieldInfo GetDeclaredField(string name) => GetField(name, AnyDeclared);
        public MethodInfo GetDeclaredMethod(string name) => GetMethod(name, AnyDeclared);
        public PropertyInfo GetDeclaredProperty(string name) => GetProperty(name, AnyDeclared);
    }
}
