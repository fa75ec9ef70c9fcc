namespace System.Runtime.CompilerServices
{
    /// <summary>Makes a pointer field of a ref struct a managed pointer, which keeps its object alive. mcs cannot
    /// declare a ref field.</summary>
    [AttributeUsage(AttributeTargets.Field)]
    internal sealed class ByRefAttribute : Attribute
    {
    }
}
