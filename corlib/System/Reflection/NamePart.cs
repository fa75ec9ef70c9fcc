namespace System.Reflection
{
    /// <summary>One piece of a type's name, as the engine has parsed it.</summary>
    internal unsafe struct NamePart
    {
        public byte* Word;
        public int WordSize;
        public NamePartKind Kind;

        /// <summary>The count of type arguments, or an array's rank.</summary>
        public int Number;
    }
}
