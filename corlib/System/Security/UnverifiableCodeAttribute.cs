namespace System.Security
{
    [AttributeUsage(AttributeTargets.Module, Inherited = false)]
    public sealed class UnverifiableCodeAttribute : Attribute
    {
    }
}
