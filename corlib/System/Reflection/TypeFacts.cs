namespace System.Reflection
{
    /// <summary>What the engine knows of a type without loading anything more.</summary>
    internal unsafe struct TypeFacts
    {
        public IntPtr Module;
        public IntPtr Definition;
        public IntPtr Element;
        public void* Name;
        public void* Namespace;
        public Element Kind;
        public Element Storage;
        public int Token;
        public int Flags;
        public int Number;
        public int ArgumentCount;
        public bool IsValue;
        public bool IsEnum;
        public bool IsOpen;
    }
}
