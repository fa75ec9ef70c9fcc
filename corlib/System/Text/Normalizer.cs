using System.Runtime.CompilerServices;

namespace System.Text
{
    /// <summary>Unicode's normalisation forms, which are the same in every culture.</summary>
    internal static class Normalizer
    {
        private const char ReversedByteOrderMark = '\uFFFE';

        /// <summary>Returns text itself if it is in that form already.</summary>
        public static string Normalize(string text, NormalizationForm normalizationForm)
        {
            bool composes = normalizationForm == NormalizationForm.FormC ||
                normalizationForm == NormalizationForm.FormKC;
            bool isCompatible = normalizationForm == NormalizationForm.FormKC ||
                normalizationForm == NormalizationForm.FormKD;
            if (!composes && !isCompatible && normalizationForm != NormalizationForm.FormD)
            {
                Throw.Argument((int)normalizationForm + " is not a NormalizationForm.", nameof(normalizationForm));
            }
            bool isAscii = true;
            for (int i = 0; i < text.Length; i++)
            {
                isAscii &= text[i] < 0x80;
                if (char.IsHighSurrogate(text[i]) && i + 1 < text.Length && char.IsLowSurrogate(text[i + 1]))
                {
                    i++;
                }
                else if (char.IsSurrogate(text[i]) || text[i] == ReversedByteOrderMark)
                {
                    Throw.Argument("What is at index " + i + " is not a Unicode character.", "strInput");
                }
            }
            string result = isAscii ? text : Transform(text, isCompatible, composes);
            return result == text ? text : result;
        }

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern string Transform(string text, bool isCompatible, bool composes);
    }
}
