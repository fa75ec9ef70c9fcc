namespace System.Diagnostics.CodeAnalysis
{
    [AttributeUsage(AttributeTargets.All, Inherited = false)]
    public sealed class MaybeNullAttribute : Attribute
    {
    }
}
