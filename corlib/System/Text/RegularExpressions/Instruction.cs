namespace System.Text.RegularExpressions
{
    /// <summary>One step of a compiled pattern. Offset is a distance in steps, so that runs of them can be
    /// joined.</summary>
    internal sealed class Instruction
    {
        public Step Step;
        public CharacterSet Set;
        public int Offset;
        public int Register;
        public int Minimum;
        public int Maximum;
        public int Direction;
        public int Group;
        public string GroupName;
        public char Anchor;

        /// <summary>Lazy for a repetition, negated for a look, and blind to case for a reference.</summary>
        public bool IsVariant;
    }
}
