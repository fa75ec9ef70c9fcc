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

        public MarshalAsAttribute(short unmanagedType) : this((UnmanagedType)unmanagedType) { }

        public UnmanagedType Value { get; }

        public UnmanagedType ArraySubType;
        public int SizeConst;
        public short SizeParamIndex;
        public int IidParameterIndex;
        public VarEnum SafeArraySubType;
        public Type SafeArrayUserDefinedSubType;
        public string MarshalType;
        public Type MarshalTypeRef;
        public string MarshalCookie;
    }
}
