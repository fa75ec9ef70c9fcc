namespace System.Diagnostics
{
    [AttributeUsage(AttributeTargets.All, AllowMultiple = true, Inherited = false)]
    public sealed class DebuggerTypeProxyAttribute : Attribute
    {
        public DebuggerTypeProxyAttribute(Type type)
        {
            ProxyType = type;
        }

        public Type ProxyType { get; }
    }
}
