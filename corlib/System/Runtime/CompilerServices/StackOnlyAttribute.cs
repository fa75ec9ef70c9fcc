namespace System.Runtime.CompilerServices
{
    /// <summary>Makes a struct by-ref-like to the engine and the verifier, but not to compilers. Code from Roslyn
    /// disposes of a span's enumerator through IDisposable. mcs can neither declare a ref struct that has an
    /// interface, nor compile a foreach over one.</summary>
    [AttributeUsage(AttributeTargets.Struct, Inherited = false)]
    internal sealed class StackOnlyAttribute : Attribute
    {
    }
}
