namespace System.Runtime.InteropServices
{
    [AttributeUsage(AttributeTargets.Delegate, Inherited = false)]
    public sealed class UnmanagedFunctionPointerAttribute : Attribute
    {
        public UnmanagedFunctionPointerAttribute(CallingConvention callingConvention)
        {
            CallingConvention = callingConvention;
        }

        public CallingConvention CallingConvention { get; }

        public CharSet CharSet;
        public bool SetLastError;
    }
}
