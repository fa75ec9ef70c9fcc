using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace System.Globalization
{
    /// <summary>Text elements are the extended grapheme clusters of Unicode's annex 29.</summary>
    public unsafe class StringInfo
    {
        private string _text;

        public StringInfo() : this("") { }
        public StringInfo(string value) => String = value;

        public string String { get => _text; set => _text = Throw.NotNull(value, nameof(value)); }
        public int LengthInTextElements => ParseCombiningCharacters(_text).Length;

        public static string GetNextTextElement(string str) => GetNextTextElement(str, 0);
        public static string GetNextTextElement(string str, int index) =>
            Throw.NotNull(str, nameof(str)).Substring(index, GetNextTextElementLength(str, index));
        public static int GetNextTextElementLength(string str) => GetNextTextElementLength(str, 0);
        public static int GetNextTextElementLength(string str, int index) =>
            GetNextTextElementLength(Throw.NotNull(str, nameof(str)).AsSpan(index));
        public static TextElementEnumerator GetTextElementEnumerator(string str) => GetTextElementEnumerator(str, 0);
        public static TextElementEnumerator GetTextElementEnumerator(string str, int index) =>
            new TextElementEnumerator(Throw.NotNull(str, nameof(str)).Substring(index));

        public static int GetNextTextElementLength(ReadOnlySpan<char> str) =>
            FirstElementLength(str.Pointer, str.Length);

        public static int[] ParseCombiningCharacters(string str)
        {
            var starts = new List<int>();
            for (int i = 0; i < Throw.NotNull(str, nameof(str)).Length; i += GetNextTextElementLength(str, i))
            {
                starts.Add(i);
            }
            return starts.ToArray();
        }

        public string SubstringByTextElements(int startingTextElement) =>
            SubstringByTextElements(startingTextElement, LengthInTextElements - startingTextElement);

        public string SubstringByTextElements(int startingTextElement, int lengthInTextElements)
        {
            int[] starts = ParseCombiningCharacters(_text);
            if (startingTextElement == starts.Length)
            {
                Throw.OutOfRange(nameof(startingTextElement));
            }
            Throw.IfOutside(starts.Length, startingTextElement, lengthInTextElements);
            int last = startingTextElement + lengthInTextElements;
            return _text.Substring(starts[startingTextElement],
                (last < starts.Length ? starts[last] : _text.Length) - starts[startingTextElement]);
        }

        public override bool Equals(object value) => (value as StringInfo)?._text == _text;
        public override int GetHashCode() => _text.GetHashCode();

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern int FirstElementLength(void* text, int length);
    }
}
