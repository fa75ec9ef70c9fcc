using System.Collections.Generic;

namespace System
{
    public sealed partial class String
    {
        public string[] Split(params char[] separator) => Split(separator, int.MaxValue, StringSplitOptions.None);
        public string[] Split(ReadOnlySpan<char> separator) => Split(separator.ToArray());
        public string[] Split(char[] separator, int count) => Split(separator, count, StringSplitOptions.None);
        public string[] Split(char[] separator, StringSplitOptions options) => Split(separator, int.MaxValue, options);
        public string[] Split(char[] separator, int count, StringSplitOptions options) =>
            SplitAt(separator, null, count, options);
        public string[] Split(char separator, StringSplitOptions options = StringSplitOptions.None) =>
            Split(separator, int.MaxValue, options);
        public string[] Split(char separator, int count, StringSplitOptions options = StringSplitOptions.None) =>
            SplitAt(new[] { separator }, null, count, options);
        public string[] Split(string separator, StringSplitOptions options = StringSplitOptions.None) =>
            Split(separator, int.MaxValue, options);
        public string[] Split(string separator, int count, StringSplitOptions options = StringSplitOptions.None) =>
            SplitAt(null, new[] { separator }, count, options);
        public string[] Split(string[] separator, StringSplitOptions options) =>
            Split(separator, int.MaxValue, options);
        public string[] Split(string[] separator, int count, StringSplitOptions options) =>
            SplitAt(null, separator?.Length > 0 ? separator : null, count, options);

        /// <summary>The last range takes all that is left.</summary>
        internal static int SplitInto(ReadOnlySpan<char> source, Span<Range> destination, char[] characters,
            string[] texts, StringSplitOptions options)
        {
            int count = 0;
            for (int next = 0; count < destination.Length && TakeEntry(source, ref next, characters, texts, options,
                count, destination.Length, out int start, out int length);)
            {
                destination[count++] = new Range(start, start + length);
            }
            return count;
        }

        private string[] SplitAt(char[] characters, string[] texts, int count, StringSplitOptions options)
        {
            Throw.IfNegative(count, nameof(count));
            var parts = new List<string>();
            for (int next = 0; parts.Count < count && TakeEntry(this, ref next, characters, texts, options, parts.Count,
                count, out int start, out int length);)
            {
                parts.Add(Substring(start, length));
            }
            return parts.ToArray();
        }

        /// <summary>Finds the entry at or after next, which becomes -1 past the last one.</summary>
        private static bool TakeEntry(ReadOnlySpan<char> source, ref int next, char[] characters, string[] texts,
            StringSplitOptions options, int taken, int limit, out int start, out int length)
        {
            for (start = length = 0; next >= 0;)
            {
                int from = next;
                int width = 0;
                int end = limit == 1 ? source.Length : FindSeparator(source, from, characters, texts, out width);
                next = width == 0 ? -1 : end + width;
                length = Entry(source, from, end, options, out start);
                if (length != 0 || (options & StringSplitOptions.RemoveEmptyEntries) == 0)
                {
                    length = taken == limit - 1 ? Entry(source, from, source.Length, options, out start) : length;
                    return true;
                }
            }
            return false;
        }

        private static int Entry(ReadOnlySpan<char> source, int from, int end, StringSplitOptions options,
            out int start)
        {
            bool trims = (options & StringSplitOptions.TrimEntries) != 0;
            start = trims ? end - source.Slice(from, end - from).TrimStart().Length : from;
            return trims ? source.Slice(start, end - start).TrimEnd().Length : end - start;
        }

        /// <summary>Returns where the next separator starts; if there is none, the length, with no width.</summary>
        private static int FindSeparator(ReadOnlySpan<char> source, int start, char[] characters, string[] texts,
            out int width)
        {
            width = 1;
            if (texts == null && characters != null && characters.Length != 0)
            {
                int at = source.Slice(start).IndexOfAny(new ReadOnlySpan<char>(characters));
                width = at < 0 ? 0 : 1;
                return at < 0 ? source.Length : start + at;
            }
            for (int i = start; i < source.Length; i++)
            {
                if (texts == null ? char.IsWhiteSpace(source[i]) : (width = MatchAny(source.Slice(i), texts)) != 0)
                {
                    return i;
                }
            }
            width = 0;
            return source.Length;
        }

        private static int MatchAny(ReadOnlySpan<char> rest, string[] texts)
        {
            foreach (string text in texts)
            {
                if (!IsNullOrEmpty(text) && text._first == rest[0] && rest.StartsWith(text.AsSpan()))
                {
                    return text.Length;
                }
            }
            return 0;
        }
    }
}
