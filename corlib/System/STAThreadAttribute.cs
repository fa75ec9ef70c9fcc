namespace System
{
    [AttributeUsage(AttributeTargets.Method, Inherited = false)]
    public sealed class STAThreadAttribute : Attribute
    {
    }
}
