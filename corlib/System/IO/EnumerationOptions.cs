namespace System.IO
{
    public class EnumerationOptions
    {
        public bool RecurseSubdirectories { get; set; }
        public bool IgnoreInaccessible { get; set; } = true;
        public FileAttributes AttributesToSkip { get; set; } = FileAttributes.Hidden | FileAttributes.System;
        public MatchCasing MatchCasing { get; set; }
        public int MaxRecursionDepth { get; set; } = int.MaxValue;

        internal static EnumerationOptions For(SearchOption searchOption) =>
            new EnumerationOptions { RecurseSubdirectories = searchOption == SearchOption.AllDirectories,
            IgnoreInaccessible = false, AttributesToSkip = 0 };
    }
}
