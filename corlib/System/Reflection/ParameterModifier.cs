namespace System.Reflection
{
    public struct ParameterModifier { }
}
