namespace System.Reflection
{
    /// <summary>The parts of one type's name come in this order: any Assembly, a Name for the outermost type and for
    /// each nested one, Arguments followed by the parts of each argument, any suffixes, and End.</summary>
    internal enum NamePartKind
    {
        Assembly,
        Name,
        Arguments,
        Pointer,
        ByRef,
        Vector,
        Array,
        End,
    }
}
