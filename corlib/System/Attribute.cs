using System.Collections;
using System.Reflection;

namespace System
{
    [AttributeUsage(AttributeTargets.All)]
    [Serializable]
    public abstract class Attribute
    {
        public virtual object TypeId => GetType();

        public static Attribute[] GetCustomAttributes(MemberInfo element) => GetCustomAttributes(element, true);

        public static Attribute[] GetCustomAttributes(MemberInfo element, bool inherit) =>
            GetCustomAttributes(element, typeof(Attribute), inherit);

        public static Attribute[] GetCustomAttributes(MemberInfo element, Type attributeType) =>
            GetCustomAttributes(element, attributeType, true);

        public static Attribute[] GetCustomAttributes(MemberInfo element, Type attributeType, bool inherit) =>
            (Attribute[])CustomAttributeData.Create(Throw.NotNull(element,
            nameof(element)).FindAttributes(attributeType, inherit), attributeType);

        public static Attribute GetCustomAttribute(MemberInfo element, Type attributeType) =>
            GetCustomAttribute(element, attributeType, true);

        public static Attribute GetCustomAttribute(MemberInfo element, Type attributeType, bool inherit) =>
            Only(GetCustomAttributes(element, attributeType, inherit));

        public static bool IsDefined(MemberInfo element, Type attributeType) => IsDefined(element, attributeType, true);

        public static bool IsDefined(MemberInfo element, Type attributeType, bool inherit) =>
            Throw.NotNull(element, nameof(element)).FindAttributes(attributeType, inherit).Count != 0;

        public static Attribute[] GetCustomAttributes(ParameterInfo element) => GetCustomAttributes(element, true);

        public static Attribute[] GetCustomAttributes(ParameterInfo element, bool inherit) =>
            GetCustomAttributes(element, typeof(Attribute), inherit);

        public static Attribute[] GetCustomAttributes(ParameterInfo element, Type attributeType) =>
            GetCustomAttributes(element, attributeType, true);

        public static Attribute[] GetCustomAttributes(ParameterInfo element, Type attributeType, bool inherit) =>
            (Attribute[])Throw.NotNull(element, nameof(element)).GetCustomAttributes(attributeType, inherit);

        public static Attribute GetCustomAttribute(ParameterInfo element, Type attributeType) =>
            GetCustomAttribute(element, attributeType, true);

        public static Attribute GetCustomAttribute(ParameterInfo element, Type attributeType, bool inherit) =>
            Only(GetCustomAttributes(element, attributeType, inherit));

        public static bool IsDefined(ParameterInfo element, Type attributeType) =>
            IsDefined(element, attributeType, true);

        public static bool IsDefined(ParameterInfo element, Type attributeType, bool inherit) =>
            Throw.NotNull(element, nameof(element)).IsDefined(attributeType, inherit);

        public static Attribute[] GetCustomAttributes(Assembly element) => GetCustomAttributes(element, true);

        public static Attribute[] GetCustomAttributes(Assembly element, bool inherit) =>
            GetCustomAttributes(element, typeof(Attribute), inherit);

        public static Attribute[] GetCustomAttributes(Assembly element, Type attributeType) =>
            GetCustomAttributes(element, attributeType, true);

        public static Attribute[] GetCustomAttributes(Assembly element, Type attributeType, bool inherit) =>
            (Attribute[])Throw.NotNull(element, nameof(element)).GetCustomAttributes(attributeType, inherit);

        public static Attribute GetCustomAttribute(Assembly element, Type attributeType) =>
            GetCustomAttribute(element, attributeType, true);

        public static Attribute GetCustomAttribute(Assembly element, Type attributeType, bool inherit) =>
            Only(GetCustomAttributes(element, attributeType, inherit));

        public static bool IsDefined(Assembly element, Type attributeType) => IsDefined(element, attributeType, true);

        public static bool IsDefined(Assembly element, Type attributeType, bool inherit) =>
            Throw.NotNull(element, nameof(element)).IsDefined(attributeType, inherit);

        public static Attribute[] GetCustomAttributes(Module element) => GetCustomAttributes(element, true);

        public static Attribute[] GetCustomAttributes(Module element, bool inherit) =>
            GetCustomAttributes(element, typeof(Attribute), inherit);

        public static Attribute[] GetCustomAttributes(Module element, Type attributeType) =>
            GetCustomAttributes(element, attributeType, true);

        public static Attribute[] GetCustomAttributes(Module element, Type attributeType, bool inherit) =>
            (Attribute[])Throw.NotNull(element, nameof(element)).GetCustomAttributes(attributeType, inherit);

        public static Attribute GetCustomAttribute(Module element, Type attributeType) =>
            GetCustomAttribute(element, attributeType, true);

        public static Attribute GetCustomAttribute(Module element, Type attributeType, bool inherit) =>
            Only(GetCustomAttributes(element, attributeType, inherit));

        public static bool IsDefined(Module element, Type attributeType) => IsDefined(element, attributeType, true);

        public static bool IsDefined(Module element, Type attributeType, bool inherit) =>
            Throw.NotNull(element, nameof(element)).IsDefined(attributeType, inherit);

        public virtual bool IsDefaultAttribute() => false;
        public virtual bool Match(object obj) => Equals(obj);

        public override bool Equals(object obj)
        {
            bool isEqual = obj?.GetType() == GetType();
            for (Type type = GetType(); isEqual && type != typeof(Attribute); type = type.BaseType)
            {
                foreach (RuntimeFieldInfo field in ((RuntimeType)type).InstanceFields)
                {
                    isEqual &= StructuralComparisons.StructuralEqualityComparer.Equals(field.Read(this),
                        field.Read(obj));
                }
            }
            return isEqual;
        }

        public override int GetHashCode() => GetType().GetHashCode();

        private static Attribute Only(Attribute[] found) => found.Length > 1
            ? throw new AmbiguousMatchException("The attribute is applied more than once.")
            : found.Length == 0 ? null : found[0];
    }
}
