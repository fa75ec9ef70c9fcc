namespace System.Reflection
{
    internal sealed class RuntimeParameterInfo : ParameterInfo
    {
        public RuntimeParameterInfo(MethodBase method, int position, Type type) : base(method, position, type) { }
    }
}
