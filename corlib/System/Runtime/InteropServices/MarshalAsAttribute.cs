namespace System.Runtime.InteropServices
{
    [AttributeUsage(AttributeTargets.Field | AttributeTargets.Parameter | AttributeTargets.ReturnValue,
        Inherited = false)]
    public sealed class MarshalAsAttribute : Attribute
    {
        public MarshalAsAttribute(UnmanagedType unmanagedType)
        {
            Value = unmanagedType;
        }

        public UnmanagedType Value { get; }

        public UnmanagedType ArraySubType;
        public int SizeConst;
        public short SizeParamIndex;
    }
}
