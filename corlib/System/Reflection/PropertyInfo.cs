using System.Globalization;

namespace System.Reflection
{
    public abstract class PropertyInfo : MemberInfo
    {
        internal PropertyInfo(RuntimeType parent, int token)
        {
            DeclaringType = parent;
            MetadataToken = token;
            Name = Metadata.Text(ModuleHandle, Column.PropertyName, token);
            GetMethod = parent.Accessor(token, Semantics.Getter);
            SetMethod = parent.Accessor(token, Semantics.Setter);
        }

        public override string Name { get; }
        public override Type DeclaringType { get; }
        public override int MetadataToken { get; }
        public override MemberTypes MemberType => MemberTypes.Property;
        public MethodInfo GetMethod { get; private set; }
        public MethodInfo SetMethod { get; private set; }
        public bool CanRead => GetMethod != null;
        public bool CanWrite => SetMethod != null;

        public PropertyAttributes Attributes =>
            (PropertyAttributes)Metadata.Cell(ModuleHandle, Column.PropertyFlags, MetadataToken);

        public bool IsSpecialName => (Attributes & PropertyAttributes.SpecialName) != 0;

        public Type PropertyType =>
            GetMethod?.ReturnType ?? SetMethod.ParameterTypes[SetMethod.ParameterTypes.Length - 1];

        internal override BindingFlags Binding =>
            BindingOf(GetAccessors().Length != 0, (GetMethod ?? SetMethod).IsStatic);

        internal override bool IsInherited => Array.Exists(GetAccessors(true), method => !method.IsPrivate);

        internal override MemberInfo Overridden => (GetMethod ??
            SetMethod).Overridden?.DeclaringType.GetProperty(Name, Type.AnyDeclared, null, null, IndexTypes, null);

        internal Type[] IndexTypes => GetMethod?.ParameterTypes ??
            SetMethod.ParameterTypes.AsSpan(0, SetMethod.ParameterTypes.Length - 1).ToArray();

        public static bool operator ==(PropertyInfo left, PropertyInfo right) => (object)left == (object)right;
        public static bool operator !=(PropertyInfo left, PropertyInfo right) => (object)left != (object)right;
        public MethodInfo GetGetMethod() => GetGetMethod(false);
        public MethodInfo GetGetMethod(bool nonPublic) => nonPublic || GetMethod?.IsPublic == true ? GetMethod : null;
        public MethodInfo GetSetMethod() => GetSetMethod(false);
        public MethodInfo GetSetMethod(bool nonPublic) => nonPublic || SetMethod?.IsPublic == true ? SetMethod : null;
        public MethodInfo[] GetAccessors() => GetAccessors(false);

        public MethodInfo[] GetAccessors(bool nonPublic) =>
            Array.FindAll(new[] { GetGetMethod(nonPublic), GetSetMethod(nonPublic) }, method => method != null);

        public ParameterInfo[] GetIndexParameters() =>
            (GetMethod ?? SetMethod).GetParameters().AsSpan(0, IndexTypes.Length).ToArray();

        public object GetValue(object obj) => GetValue(obj, null);
        public void SetValue(object obj, object value) => SetValue(obj, value, null);

        public object GetValue(object obj, object[] index) =>
            (GetMethod ?? throw new ArgumentException("The property has no getter.")).Invoke(obj, index);

        public void SetValue(object obj, object value, object[] index) =>
            (SetMethod ?? throw new ArgumentException("The property has no setter.")).Invoke(obj,
            Array.Concat<object>(index, new[] { value }));

        public override string ToString() => PropertyType.ShortName + " " + Name + (IndexTypes.Length == 0 ? ""
            : " [" + Type.ShortNames(IndexTypes, ", ") + "]");

        public object GetValue(object obj, BindingFlags invokeAttr, Binder binder, object[] index,
            CultureInfo culture) => GetValue(obj, index);

        public void SetValue(object obj, object value, BindingFlags invokeAttr, Binder binder, object[] index,
            CultureInfo culture) => SetValue(obj, value, index);

        internal override MemberInfo CopyFor(RuntimeType heir)
        {
            var copy = (PropertyInfo)base.CopyFor(heir);
            copy.GetMethod = heir.ReflectAccessor(GetMethod);
            copy.SetMethod = heir.ReflectAccessor(SetMethod);
            return copy;
        }

        internal override bool Hides(MemberInfo inherited) => Name == inherited.Name &&
            PropertyType == ((PropertyInfo)inherited).PropertyType &&
            Type.AreSame(IndexTypes, ((PropertyInfo)inherited).IndexTypes);
    }
}
