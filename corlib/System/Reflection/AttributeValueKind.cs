namespace System.Reflection
{
    internal enum AttributeValueKind
    {
        Number,
        Enum,
        String,
        Type,
        Object,
    }
}
