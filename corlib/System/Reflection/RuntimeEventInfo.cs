namespace System.Reflection
{
    internal sealed class RuntimeEventInfo : EventInfo
    {
        public RuntimeEventInfo(RuntimeType parent, int token) : base(parent, token) { }
    }
}
