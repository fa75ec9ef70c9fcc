namespace System.Reflection
{
    internal sealed class RuntimeConstructorInfo : ConstructorInfo
    {
        public RuntimeConstructorInfo(IntPtr handle) : base(handle) { }
    }
}
