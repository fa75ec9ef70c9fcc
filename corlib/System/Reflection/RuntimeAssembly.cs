namespace System.Reflection
{
    internal sealed class RuntimeAssembly : Assembly
    {
        public RuntimeAssembly(Module manifest) : base(manifest) { }
    }
}
