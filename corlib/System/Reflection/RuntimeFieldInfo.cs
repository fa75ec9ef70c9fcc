namespace System.Reflection
{
    internal sealed class RuntimeFieldInfo : FieldInfo
    {
        public RuntimeFieldInfo(IntPtr handle) : base(handle) { }
    }
}
