namespace System.Reflection
{
    internal sealed class RuntimeMethodInfo : MethodInfo
    {
        public RuntimeMethodInfo(IntPtr handle) : base(handle) { }
    }
}
