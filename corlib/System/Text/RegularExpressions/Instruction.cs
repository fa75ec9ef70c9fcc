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

        /// <summary>For a repetition with no maximum: whether the rest of a match depends on nothing but the position
        /// that the repetition has reached, once the loop around it has moved on from the start of its pass.</summary>
        public bool IsMemoizable;

        /// <summary>The register that holds where the pass of the loop around it began, or -1.</summary>
        public int PassStartRegister = -1;
    }
}
