using System.Globalization;
using System.Text;

namespace System
{
    public sealed unsafe partial class String
    {
        public string Substring(int startIndex) => Substring(startIndex, Length - startIndex);

        public string Substring(int startIndex, int length)
        {
            if ((ulong)(uint)startIndex + (uint)length > (uint)Length)
            {
                FailSubstring(startIndex, length);
            }
            return length == Length ? this : Copy(Data + startIndex, length);
        }

        public string Insert(int startIndex, string value) =>
            Concat(this.AsSpan(0, startIndex), Throw.NotNull(value, nameof(value)).AsSpan(), this.AsSpan(startIndex));

        public string Remove(int startIndex) => Remove(startIndex, Length - startIndex);

        public string Remove(int startIndex, int count)
        {
            Throw.IfOutside(Length, startIndex, count);
            return Splice(Data, startIndex, Data + startIndex + count, Length - startIndex - count);
        }

        public string PadLeft(int totalWidth) => PadLeft(totalWidth, ' ');
        public string PadLeft(int totalWidth, char paddingChar) => Padding(totalWidth, paddingChar) + this;
        public string PadRight(int totalWidth) => PadRight(totalWidth, ' ');
        public string PadRight(int totalWidth, char paddingChar) => this + Padding(totalWidth, paddingChar);
        public string Trim() => Part(this.AsSpan().Trim());
        public string Trim(char trimChar) => Part(this.AsSpan().Trim(trimChar));
        public string Trim(params char[] trimChars) => Part(this.AsSpan().Trim(new ReadOnlySpan<char>(trimChars)));
        public string TrimStart() => Part(this.AsSpan().TrimStart());
        public string TrimStart(char trimChar) => Part(this.AsSpan().TrimStart(trimChar));

        public string TrimStart(params char[] trimChars) =>
            Part(this.AsSpan().TrimStart(new ReadOnlySpan<char>(trimChars)));

        public string TrimEnd() => Part(this.AsSpan().TrimEnd());
        public string TrimEnd(char trimChar) => Part(this.AsSpan().TrimEnd(trimChar));

        public string TrimEnd(params char[] trimChars) =>
            Part(this.AsSpan().TrimEnd(new ReadOnlySpan<char>(trimChars)));

        public string ToUpper() => ToUpperInvariant();
        public string ToUpper(CultureInfo culture) => ToUpperInvariant();
        public string ToUpperInvariant() => ChangeCase(true);
        public string ToLower() => ToLowerInvariant();
        public string ToLower(CultureInfo culture) => ToLowerInvariant();
        public string ToLowerInvariant() => ChangeCase(false);

        public string Replace(char oldChar, char newChar)
        {
            int first = IndexOf(oldChar);
            if (first < 0)
            {
                return this;
            }
            string text = Copy(this);
            char* characters = text.Data;
            for (int i = first; i < Length; i++)
            {
                if (characters[i] == oldChar)
                {
                    characters[i] = newChar;
                }
            }
            return text;
        }

        public string Replace(string oldValue, string newValue) =>
            Replace(oldValue, newValue, StringComparison.Ordinal);

        public string Replace(string oldValue, string newValue, bool ignoreCase, CultureInfo culture) =>
            Replace(oldValue, newValue, Cultural(ignoreCase));

        public string Replace(string oldValue, string newValue, StringComparison comparisonType)
        {
            ArgumentException.ThrowIfNullOrEmpty(oldValue, nameof(oldValue));
            StringBuilder text = null;
            ReadOnlySpan<char> rest = this;
            for (int at; (at = rest.IndexOf(oldValue, comparisonType)) >= 0; rest = rest.Slice(at + oldValue.Length))
            {
                text = (text ?? new StringBuilder(Length)).Append(rest.Slice(0, at)).Append(newValue);
            }
            return text == null ? this : text.Append(rest).ToString();
        }

        public string ReplaceLineEndings() => ReplaceLineEndings("\n");

        public string ReplaceLineEndings(string replacementText) =>
            Join(Throw.NotNull(replacementText, nameof(replacementText)),
            Replace("\r\n", "\n").Split('\r', '\n', '\f', '\u0085', '\u2028', '\u2029'));

        private string ChangeCase(bool toUpper)
        {
            string text = AllocateLong(Length);
            char* to = text.Data;
            for (int i = 0; i < Length; i++)
            {
                char c = this[i];
                if (char.IsHighSurrogate(c) && char.IsLowSurrogate(Data[i + 1]))
                {
                    int codePoint = char.ConvertToUtf32(c, this[++i]);
                    codePoint = toUpper ? CharUnicodeInfo.ToUpper(codePoint) : CharUnicodeInfo.ToLower(codePoint);
                    to[i - 1] = char.HighSurrogateOf(codePoint);
                    to[i] = char.LowSurrogateOf(codePoint);
                }
                else
                {
                    to[i] = toUpper ? char.ToUpperInvariant(c) : char.ToLowerInvariant(c);
                }
            }
            return text;
        }

        private string Part(ReadOnlySpan<char> part) => part.Length == Length ? this : part.ToString();

        private string Padding(int totalWidth, char paddingChar)
        {
            Throw.IfNegative(totalWidth, nameof(totalWidth));
            return new string(paddingChar, Math.Max(totalWidth - Length, 0));
        }

        private void FailSubstring(int startIndex, int length)
        {
            Throw.IfNegative(startIndex, nameof(startIndex));
            if (startIndex > Length)
            {
                throw new ArgumentOutOfRangeException(nameof(startIndex),
                    "The start is negative or past the end of the string.");
            }
            Throw.IfNegative(length, nameof(length));
            throw new ArgumentOutOfRangeException(nameof(length),
                "The length is negative or runs past the end of the string.");
        }
    }
}
