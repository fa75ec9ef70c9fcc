namespace System.Runtime.InteropServices
{
    [AttributeUsage(AttributeTargets.Method, Inherited = false)]
    public sealed class DllImportAttribute : Attribute
    {
        public DllImportAttribute(string dllName)
        {
            Value = dllName;
        }

        public string Value { get; }

        public string EntryPoint;
        public CharSet CharSet;
        public CallingConvention CallingConvention;
        public bool SetLastError;
        public bool ExactSpelling;
        public bool PreserveSig;
        public bool BestFitMapping;
        public bool ThrowOnUnmappableChar;
    }
}
