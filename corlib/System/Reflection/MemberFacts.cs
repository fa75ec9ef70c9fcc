namespace System.Reflection
{
    internal unsafe struct MemberFacts
    {
        public IntPtr Parent;
        public IntPtr Definition;
        public void* Name;
        public int Token;
        public int Flags;
        public int ImplFlags;
        public int ArgumentCount;
    }
}
