namespace System.IO
{
    /// <summary>What a StreamWriter has not yet given to its stream. The engine reads the fields by position, when
    /// it closes a file that was left open.</summary>
    internal sealed class PendingText
    {
        public const int Capacity = 1024;

        public readonly char[] Chars = new char[Capacity];
        public int Count;
        public int CodePage;

        /// <summary>Whether a byte order mark is to come first.</summary>
        public bool NeedsMark;
    }
}
