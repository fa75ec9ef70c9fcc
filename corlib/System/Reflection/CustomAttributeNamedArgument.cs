namespace System.Reflection
{
    public struct CustomAttributeNamedArgument
    {
        internal readonly object Value;

        internal CustomAttributeNamedArgument(MemberInfo member, object value)
        {
            MemberInfo = member;
            Value = value;
        }

        public MemberInfo MemberInfo { get; }
        public string MemberName => MemberInfo.Name;
        public bool IsField => MemberInfo is FieldInfo;
        public CustomAttributeTypedArgument TypedValue => new CustomAttributeTypedArgument(MemberType, Value);
        private Type MemberType => (MemberInfo as FieldInfo)?.FieldType ?? ((PropertyInfo)MemberInfo).PropertyType;

        public override string ToString() => MemberName + " = " + TypedValue.ToString(MemberType != typeof(object));
    }
}
