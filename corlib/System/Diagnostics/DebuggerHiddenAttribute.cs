namespace System.Diagnostics
{
    [AttributeUsage(AttributeTargets.Constructor | AttributeTargets.Method | AttributeTargets.Property,
        Inherited = false)]
    public sealed class DebuggerHiddenAttribute : Attribute
    {
    }
}
