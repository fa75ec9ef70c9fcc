namespace System.Diagnostics
{
    [AttributeUsage(AttributeTargets.All, Inherited = false)]
    public sealed class StackTraceHiddenAttribute : Attribute
    {
    }
}
