namespace System.Reflection
{
    internal sealed class RuntimePropertyInfo : PropertyInfo
    {
        public RuntimePropertyInfo(RuntimeType parent, int token) : base(parent, token) { }
    }
}
