namespace System.Diagnostics
{
    [AttributeUsage(AttributeTargets.All, Inherited = false)]
    public sealed class DebuggerNonUserCodeAttribute : Attribute
    {
    }
}
