namespace System.Globalization
{
    [Serializable]
    public sealed class CompareInfo
    {
        internal CompareInfo() { }

        public int Compare(string string1, string string2) => string.Compare(string1, string2);

        public int Compare(string string1, string string2, CompareOptions options) =>
            string.Compare(string1, string2, Comparison(options));

        public int IndexOf(string source, string value, CompareOptions options) =>
            source.IndexOf(value, Comparison(options));

        public bool IsPrefix(string source, string prefix, CompareOptions options) =>
            source.StartsWith(prefix, Comparison(options));

        public bool IsSuffix(string source, string suffix, CompareOptions options) =>
            source.EndsWith(suffix, Comparison(options));

        internal static StringComparison Comparison(CompareOptions options) => (options & (CompareOptions.IgnoreCase |
            CompareOptions.OrdinalIgnoreCase)) != 0 ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal;
    }
}
