using System.Globalization;
using System.Runtime.CompilerServices;

namespace System.Text.RegularExpressions
{
    /// <summary>A set of characters, with a bitmap for the ASCII ones.</summary>
    internal sealed class CharacterSet
    {
        private const int AsciiCount = 128;
        private readonly Predicate<char> _test;
        private readonly ulong _low;
        private readonly ulong _high;

        public CharacterSet(Predicate<char> test)
        {
            _test = test;
            for (int i = 0; i < AsciiCount / 2; i++)
            {
                _low |= test((char)i) ? 1UL << i : 0;
                _high |= test((char)(i + AsciiCount / 2)) ? 1UL << i : 0;
            }
        }

        public static bool IsWord(char unit) => char.IsLetterOrDigit(unit) ||
            char.GetUnicodeCategory(unit) == UnicodeCategory.NonSpacingMark ||
            char.GetUnicodeCategory(unit) == UnicodeCategory.SpacingCombiningMark ||
            char.GetUnicodeCategory(unit) == UnicodeCategory.ConnectorPunctuation;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public bool Contains(char unit) =>
            unit < AsciiCount ? ((unit < AsciiCount / 2 ? _low : _high) >> unit & 1) != 0 : _test(unit);
    }
}
