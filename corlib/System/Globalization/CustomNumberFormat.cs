using System.Text;

namespace System.Globalization
{
    /// <summary>One section of a custom numeric format string, such as "#,##0.00".</summary>
    internal sealed class CustomNumberFormat
    {
        private readonly string _pattern;
        private readonly int _wholePlaces; // Placeholders before the point.
        private readonly int _places;
        private readonly int _firstZero = int.MaxValue; // The range of places that show even a zero.
        private readonly int _afterLastZero;
        private readonly int _shift; // The power of ten that percent signs and scaling commas apply.
        private readonly bool _isGrouped;
        private readonly bool _isScientific;

        private CustomNumberFormat(string pattern)
        {
            _pattern = pattern;
            int point = -1;
            int commaPlace = -1;
            int commas = 0;
            for (int i = 0; i < pattern.Length; i = TokenEnd(pattern, i))
            {
                char c = pattern[i];
                if (c == '0')
                {
                    _firstZero = Math.Min(_firstZero, _places);
                    _afterLastZero = ++_places;
                }
                else if (c == '#')
                {
                    _places++;
                }
                else if (c == '.' && point < 0)
                {
                    point = _places;
                }
                else if (c == ',' && point < 0 && _places > 0)
                {
                    _isGrouped |= commaPlace >= 0 && commaPlace != _places;
                    commas = commaPlace == _places ? commas + 1 : 1;
                    commaPlace = _places;
                }
                _shift += c == '%' ? 2 : c == '\u2030' ? 3 : 0;
                _isScientific |= IsExponent(pattern, i);
            }
            _wholePlaces = point < 0 ? _places : point;
            if (commaPlace == _wholePlaces)
            {
                _shift -= 3 * commas;
            }
            else
            {
                _isGrouped |= commaPlace >= 0;
            }
        }

        public static string Format(DigitString number, string format, NumberFormatInfo info)
        {
            string[] sections = SplitSections(format);
            int chosen = Choose(sections, number.Count == 0 ? 2 : number.IsNegative ? 1 : 0);
            var section = new CustomNumberFormat(sections[chosen]);
            if (number.Count != 0)
            {
                number.Point += section._shift;
                number.Round(section._places + (section._isScientific ? 0 : number.Point - section._wholePlaces));
            }
            if (number.Count == 0)
            {
                number.Point = 0;
                chosen = Choose(sections, 2);
                section = new CustomNumberFormat(sections[chosen]);
            }
            string text = section.Render(number, info);
            return number.ShowsSign && chosen == 0 && text != "" ? info.NegativeSign + text : text;
        }

        private static int Choose(string[] sections, int wanted) => string.IsNullOrEmpty(sections[wanted]) ? 0
            : wanted;

        private static string[] SplitSections(string format)
        {
            var sections = new string[3];
            for (int i = 0, start = 0, count = 0; i <= format.Length && count < sections.Length;)
            {
                if (i == format.Length || format[i] == ';')
                {
                    sections[count++] = format.Substring(start, i - start);
                    start = ++i;
                }
                else
                {
                    i = TokenEnd(format, i);
                }
            }
            return sections;
        }

        private static bool IsExponent(string pattern, int i) =>
            (pattern[i] | 0x20) == 'e' && TokenEnd(pattern, i) > i + 1;

        /// <summary>A token is one character, an escape, a quotation or an exponent.</summary>
        private static int TokenEnd(string pattern, int i)
        {
            char c = pattern[i++];
            if (c == '\\')
            {
                return Math.Min(i + 1, pattern.Length);
            }
            if (c == '\'' || c == '"')
            {
                int close = pattern.IndexOf(c, i);
                return close < 0 ? pattern.Length : close + 1;
            }
            if (c != 'E' && c != 'e')
            {
                return i;
            }
            int zeros = i < pattern.Length && (pattern[i] == '+' || pattern[i] == '-') ? i + 1 : i;
            int end = zeros;
            while (end < pattern.Length && pattern[end] == '0')
            {
                end++;
            }
            return end > zeros ? end : i;
        }

        private string Render(DigitString number, NumberFormatInfo info)
        {
            var text = new StringBuilder();
            int point = _isScientific ? _wholePlaces : number.Point;
            int whole = Math.Max(point, _wholePlaces - Math.Min(_firstZero, _wholePlaces));
            int decimals = Math.Max(number.Count - point, _afterLastZero - _wholePlaces);
            int place = 0;
            bool hasPoint = false;
            bool hasExponent = false;
            for (int i = 0, end; i < _pattern.Length; i = end)
            {
                char c = _pattern[i];
                end = TokenEnd(_pattern, i);
                if (c == '0' || c == '#' || c == '.')
                {
                    // The first placeholder also takes the digits that have none of their own.
                    int remaining = _wholePlaces - place - (c == '.' ? 0 : 1);
                    while (whole > Math.Max(remaining, 0))
                    {
                        text.Append(number[point - whole--]);
                        if (_isGrouped && whole > 0 && NumberFormatter.EndsGroup(whole, info.NumberGroupSizes))
                        {
                            text.Append(info.NumberGroupSeparator);
                        }
                    }
                    if (c == '.')
                    {
                        text.Append(decimals > 0 && !hasPoint ? info.NumberDecimalSeparator : null);
                        hasPoint = true;
                    }
                    else if (place++ >= _wholePlaces && -remaining <= decimals)
                    {
                        text.Append(number[point - remaining - 1]);
                    }
                }
                else if (IsExponent(_pattern, i) && !hasExponent)
                {
                    hasExponent = true;
                    NumberFormatter.AppendExponent(text, c, number.Count == 0 ? 0 : number.Point - point,
                        Math.Min(end - _pattern.IndexOf('0', i), 10), _pattern[i + 1] == '+', info);
                }
                else
                {
                    text.Append(Literal(_pattern.Substring(i, end - i), info));
                }
            }
            return text.ToString();
        }

        private static string Literal(string token, NumberFormatInfo info)
        {
            switch (token[0])
            {
                case ',':
                    return "";
                case '%':
                    return info.PercentSymbol;
                case '\u2030':
                    return info.PerMilleSymbol;
                case '\\':
                    return token.Substring(1);
                case '\'':
                case '"':
                    return token.Trim(token[0]);
                default:
                    return token;
            }
        }
    }
}
