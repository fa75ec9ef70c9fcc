namespace System.Runtime.CompilerServices
{
    [AttributeUsage(AttributeTargets.Struct, Inherited = false)]
    public sealed class IsByRefLikeAttribute : Attribute
    {
        public IsByRefLikeAttribute() { }

        /// <summary>C# 7.2 lets no ref struct have an interface, so corlib marks those that need one by hand. Roslyn
        /// allows that only with a constructor that it does not know.</summary>
        internal IsByRefLikeAttribute(bool implementsInterfaces) { }
    }
}
