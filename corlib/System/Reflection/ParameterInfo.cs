using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace System.Reflection
{
    public class ParameterInfo : ICustomAttributeProvider
    {
        internal ParameterInfo(MethodBase method, int position, Type type)
        {
            Member = method;
            Position = position;
            ParameterType = type;
            IntPtr module = method.ModuleHandle;
            MetadataToken = Metadata.Members(module, Column.MethodParamList,
                method.MetadataToken).Find(row => Metadata.Cell(module, Column.ParamSequence, row) == position + 1);
        }

        public MemberInfo Member { get; }
        public int Position { get; }
        public Type ParameterType { get; }
        public int MetadataToken { get; }

        public string Name => MetadataToken == 0 || Position < 0 ? null
            : Metadata.Text(Member.ModuleHandle, Column.ParamName, MetadataToken);

        public ParameterAttributes Attributes =>
            (ParameterAttributes)Metadata.Cell(Member.ModuleHandle, Column.ParamFlags, MetadataToken);

        public bool IsIn => (Attributes & ParameterAttributes.In) != 0;
        public bool IsOut => (Attributes & ParameterAttributes.Out) != 0;
        public bool IsOptional => (Attributes & ParameterAttributes.Optional) != 0;
        public bool IsRetval => (Attributes & ParameterAttributes.Retval) != 0;
        public bool HasDefaultValue => HasConstant || DecimalDefault != null;

        public object RawDefaultValue => HasConstant ? Metadata.Constant(Member.ModuleHandle, MetadataToken)
            : DecimalDefault ?? (IsOptional ? (object)Missing.Value : DBNull.Value);

        public object DefaultValue =>
            HasConstant && ParameterType.IsEnum ? Enum.ToObject(ParameterType, RawDefaultValue) : RawDefaultValue;
        public IEnumerable<CustomAttributeData> CustomAttributes => GetCustomAttributesData();
        private bool HasConstant => (Attributes & ParameterAttributes.HasDefault) != 0;
        private object DecimalDefault => this.GetCustomAttribute<DecimalConstantAttribute>()?.Value;

        public object[] GetCustomAttributes(bool inherit) => GetCustomAttributes(typeof(object), inherit);

        public object[] GetCustomAttributes(Type attributeType, bool inherit) =>
            CustomAttributeData.Create(CustomAttributeData.Of(Member.ModuleHandle, MetadataToken, attributeType),
            attributeType);

        public bool IsDefined(Type attributeType, bool inherit) =>
            CustomAttributeData.Of(Member.ModuleHandle, MetadataToken, attributeType).Count != 0;

        public override string ToString() =>
            Name == null ? ParameterType.ShortName : ParameterType.ShortName + " " + Name;

        public IList<CustomAttributeData> GetCustomAttributesData() =>
            CustomAttributeData.Of(Member.ModuleHandle, MetadataToken, typeof(object));
    }
}
