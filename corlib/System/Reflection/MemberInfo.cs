using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace System.Reflection
{
    /// <summary>There is one object for each member and each type through which it is found, so equality is
    /// identity.</summary>
    public abstract class MemberInfo : ICustomAttributeProvider
    {
        private Type _reflectedType;

        protected MemberInfo() { }

        public abstract string Name { get; }
        public abstract MemberTypes MemberType { get; }
        public abstract Type DeclaringType { get; }
        public virtual int MetadataToken => throw new InvalidOperationException();
        public virtual Type ReflectedType => _reflectedType ?? DeclaringType;
        public virtual Module Module => Module.FromHandle(ModuleHandle);
        public virtual IEnumerable<CustomAttributeData> CustomAttributes => GetCustomAttributesData();
        internal virtual IntPtr ModuleHandle => DeclaringType.ModuleHandle;

        /// <summary>The member whose attributes this one inherits.</summary>
        internal virtual MemberInfo Overridden => null;

        /// <summary>Public or NonPublic, with Static or Instance.</summary>
        internal virtual BindingFlags Binding => BindingFlags.Default;

        internal virtual bool IsInherited => true;

        public static bool operator ==(MemberInfo left, MemberInfo right) => (object)left == (object)right;
        public static bool operator !=(MemberInfo left, MemberInfo right) => (object)left != (object)right;
        public virtual object[] GetCustomAttributes(bool inherit) => GetCustomAttributes(typeof(object), inherit);

        public virtual object[] GetCustomAttributes(Type attributeType, bool inherit) =>
            CustomAttributeData.Create(FindAttributes(attributeType, inherit && !(this is PropertyInfo)),
            attributeType);

        public virtual bool IsDefined(Type attributeType, bool inherit) =>
            FindAttributes(attributeType, inherit && !(this is PropertyInfo)).Count != 0;

        public virtual IList<CustomAttributeData> GetCustomAttributesData() => FindAttributes(typeof(object), false);
        public override bool Equals(object obj) => (object)this == obj;
        public override int GetHashCode() => RuntimeHelpers.GetHashCode(this);
        public virtual bool HasSameMetadataDefinitionAs(MemberInfo other) =>
            Throw.NotNull(other, nameof(other)).MetadataToken == MetadataToken && other.Module == Module;

        internal static BindingFlags BindingOf(bool isPublic, bool isStatic) => (isPublic ? BindingFlags.Public
            : BindingFlags.NonPublic) | (isStatic ? BindingFlags.Static : BindingFlags.Instance);

        internal virtual bool Hides(MemberInfo inherited) => false;

        /// <summary>Makes the object that stands for this member in a derived type.</summary>
        internal virtual MemberInfo CopyFor(RuntimeType heir)
        {
            var copy = (MemberInfo)MemberwiseClone();
            copy._reflectedType = heir;
            return copy;
        }

        /// <summary>The methods of Attribute give a property those that it inherits, and the methods here do
        /// not.</summary>
        internal List<CustomAttributeData> FindAttributes(Type wanted, bool inherit)
        {
            List<CustomAttributeData> found = CustomAttributeData.Of(ModuleHandle, MetadataToken, wanted);
            for (MemberInfo above = inherit ? Overridden : null; above != null; above = above.Overridden)
            {
                CustomAttributeData[] nearer = found.ToArray();
                foreach (CustomAttributeData data in CustomAttributeData.Of(above.ModuleHandle, above.MetadataToken,
                    wanted))
                {
                    AttributeUsageAttribute usage = data.Usage;
                    if (usage.Inherited && (usage.AllowMultiple ||
                        !Array.Exists(nearer, other => other.AttributeType == data.AttributeType)))
                    {
                        found.Add(data);
                    }
                }
            }
            return found;
        }
    }
}
