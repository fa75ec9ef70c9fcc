namespace System.Buffers
{
    public static class SearchValues
    {
        public static SearchValues<byte> Create(ReadOnlySpan<byte> values) =>
            new SearchValues<byte>(values.ToArray(), null);
        public static SearchValues<char> Create(ReadOnlySpan<char> values) =>
            new SearchValues<char>(values.ToArray(), null);

        public static SearchValues<string> Create(ReadOnlySpan<string> values, StringComparison comparisonType)
        {
            if (comparisonType != StringComparison.Ordinal && comparisonType != StringComparison.OrdinalIgnoreCase)
            {
                Throw.Argument("The comparison has to be Ordinal or OrdinalIgnoreCase.", nameof(comparisonType));
            }
            return new SearchValues<string>(values.ToArray(),
                StringComparer.FromComparison(comparisonType)) { Comparison = comparisonType };
        }

        internal static int FindText(ReadOnlySpan<char> span, SearchValues<string> values)
        {
            for (int i = 0; i <= span.Length; i++)
            {
                foreach (string value in Throw.NotNull(values, nameof(values)).Items)
                {
                    if (span.Slice(i).StartsWith(value, values.Comparison))
                    {
                        return i;
                    }
                }
            }
            return -1;
        }
    }
}
