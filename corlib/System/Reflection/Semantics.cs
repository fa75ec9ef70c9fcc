namespace System.Reflection
{
    /// <summary>The methods of a property or an event (ECMA-335 II.23.1.12).</summary>
    internal enum Semantics
    {
        Setter = 1,
        Getter = 2,
        AddOn = 8,
        RemoveOn = 0x10,
        Fire = 0x20,
    }
}
