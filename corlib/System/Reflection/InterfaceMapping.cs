namespace System.Reflection
{
    public struct InterfaceMapping
    {
        public Type InterfaceType;
        public Type TargetType;
        public MethodInfo[] InterfaceMethods;
        public MethodInfo[] TargetMethods;
    }
}
