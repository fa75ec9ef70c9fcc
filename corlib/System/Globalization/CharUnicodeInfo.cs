using System.Runtime.CompilerServices;

namespace System.Globalization
{
    public static class CharUnicodeInfo
    {
        public static UnicodeCategory GetUnicodeCategory(char ch) => (UnicodeCategory)Category(ch);
        public static UnicodeCategory GetUnicodeCategory(string s, int index) => char.GetUnicodeCategory(s, index);

        public static UnicodeCategory GetUnicodeCategory(int codePoint) => (uint)codePoint <= 0x10FFFF
            ? (UnicodeCategory)Category(codePoint) : throw new ArgumentOutOfRangeException(nameof(codePoint));

        public static double GetNumericValue(char ch) => NumericValue(ch);
        public static int GetDecimalDigitValue(char ch) => char.IsDigit(ch) ? (int)NumericValue(ch) : -1;

        [MethodImpl(MethodImplOptions.InternalCall)]
        internal static extern int ToUpper(int codePoint);

        [MethodImpl(MethodImplOptions.InternalCall)]
        internal static extern int ToLower(int codePoint);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern int Category(int codePoint);

        [MethodImpl(MethodImplOptions.InternalCall)]
        internal static extern double NumericValue(int codePoint);
    }
}
