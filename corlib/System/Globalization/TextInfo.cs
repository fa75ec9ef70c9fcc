using System.Text;

namespace System.Globalization
{
    public sealed class TextInfo
    {
        internal TextInfo() { }

        public string ListSeparator => ",";

        public char ToUpper(char c) => char.ToUpperInvariant(c);
        public string ToUpper(string str) => Throw.NotNull(str, nameof(str)).ToUpperInvariant();
        public char ToLower(char c) => char.ToLowerInvariant(c);
        public string ToLower(string str) => Throw.NotNull(str, nameof(str)).ToLowerInvariant();

        public string ToTitleCase(string str)
        {
            var text = new StringBuilder(Throw.NotNull(str, nameof(str)).Length);
            for (int start = 0, end; start < str.Length; start = end)
            {
                end = start + 1;
                while (char.IsLetter(str[start]) && end < str.Length &&
                    (char.IsLetterOrDigit(str[end]) || str[end] == '\''))
                {
                    end++;
                }
                string word = str.Substring(start, end - start);
                text.Append(word == ToUpper(word) ? word : ToUpper(word.Substring(0, 1)) + ToLower(word.Substring(1)));
            }
            return text.ToString();
        }
    }
}
