namespace System.Runtime.CompilerServices
{
    [AttributeUsage(AttributeTargets.All, Inherited = false)]
    public sealed class NullablePublicOnlyAttribute : Attribute
    {
        public NullablePublicOnlyAttribute(bool includesInternals) => IncludesInternals = includesInternals;

        public bool IncludesInternals { get; }
    }
}
