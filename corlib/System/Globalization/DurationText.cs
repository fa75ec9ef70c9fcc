using System.Text;

namespace System.Globalization
{
    internal static class DurationText
    {
        public static string Format(TimeSpan span, string format)
        {
            string sign = span.Ticks < 0 ? "-" : "";
            bool hasFraction = span.Ticks % TimeSpan.TicksPerSecond != 0;
            switch (format)
            {
                case null:
                case "":
                case "c":
                case "t":
                case "T":
                    return sign + Format(span, (span.Days != 0 ? @"d\." : "") + @"hh\:mm\:ss" + (hasFraction
                        ? @"\.fffffff" : ""));
                case "g":
                    return sign +
                        Format(span, (span.Days != 0 ? @"d\:" : "") + @"h\:mm\:ss" + (hasFraction ? @"\.FFFFFFF" : ""));
                case "G":
                    return sign + Format(span, @"d\:hh\:mm\:ss\.fffffff");
            }
            var text = new StringBuilder();
            for (var run = new PatternReader(format.Length > 1 ? format
                : throw PatternReader.Invalid()); run.MoveNext();)
            {
                text.Append(run.Literal ?? Field(span, run.Letter, run.Count));
            }
            return text.ToString();
        }

        /// <summary>Reads [-]d, or [-][d.|d:]h:m[:s[.f]].</summary>
        public static ParseStatus Parse(string text, out TimeSpan span)
        {
            span = default(TimeSpan);
            text = text.Trim();
            bool isNegative = text.StartsWith('-');
            text = text.Substring(isNegative ? 1 : 0);
            string shape = "";
            foreach (char unit in text)
            {
                shape += char.IsAsciiDigit(unit) ? "" : unit.ToString();
            }
            string[] parts = text.Split('.', ':');
            string fields = shape == "" ? "d" : shape == ":" ? "hm" : shape == "::" ? "hms" : shape == "::." ? "hmsf"
                : shape == ".:" ? "dhm" : shape == ".::" || shape == ":::" ? "dhms" : shape == ".::." || shape == ":::."
                ? "dhmsf" : null;
            if (fields == null || Array.IndexOf(parts, "") >= 0)
            {
                return ParseStatus.BadFormat;
            }
            fields = fields == "hms" && int.TryParse(parts[0], out int first) && first > 23 ? "dhm" : fields;
            long[] units =
                { TimeSpan.TicksPerDay, TimeSpan.TicksPerHour, TimeSpan.TicksPerMinute, TimeSpan.TicksPerSecond, 1 };
            ulong ticks = 0;
            for (int i = 0; i < parts.Length; i++)
            {
                int field = "dhmsf".IndexOf(fields[i]);
                if (!long.TryParse(fields[i] == 'f' ? parts[i].PadRight(7, '0') : parts[i], out long value) ||
                    value > ((field == 0 ? long.MaxValue : units[field - 1]) - 1) / units[field])
                {
                    return ParseStatus.Overflow;
                }
                ticks += (ulong)(value * units[field]);
            }
            if (ticks > (ulong)long.MaxValue + (isNegative ? 1UL : 0))
            {
                return ParseStatus.Overflow;
            }
            span = new TimeSpan((long)(isNegative ? 0 - ticks : ticks));
            return ParseStatus.Done;
        }

        public static bool ParseExact(string text, string format, out TimeSpan span)
        {
            span = default(TimeSpan);
            if (format.Length < 2)
            {
                return format != "" && "ctTgG".Contains(format) && Parse(text, out span) == ParseStatus.Done;
            }
            string[] parts = { "0", "0", "0", "0", "0" };
            int position = 0;
            for (var run = new PatternReader(format); run.MoveNext();)
            {
                int field = run.Literal != null ? -1 : "dhmsf".IndexOf(run.Letter == 'F' ? 'f' : run.Letter);
                int start = position;
                if (field < 0)
                {
                    if (run.Literal == null || !text.AsSpan(position).StartsWith(run.Literal.AsSpan()))
                    {
                        return false;
                    }
                    position += run.Literal.Length;
                    continue;
                }
                while (position < text.Length && position - start < (run.Count > 1 || field == 4 ? run.Count
                    : field == 0 ? 8 : 2) && char.IsAsciiDigit(text[position]))
                {
                    position++;
                }
                if (position - start < run.Count && run.Letter != 'F')
                {
                    return false;
                }
                parts[field] = text.Substring(start, position - start).PadRight(1, '0');
            }
            return position == text.Length &&
                Parse(string.Join(":", parts, 0, 4) + "." + parts[4], out span) == ParseStatus.Done;
        }

        private static string Field(TimeSpan span, char letter, int count)
        {
            if (letter == 'f' || letter == 'F')
            {
                return DateFormatter.Fraction(Math.Abs(span.Ticks % TimeSpan.TicksPerSecond), letter, count);
            }
            if (!"dhms".Contains(letter) || count > (letter == 'd' ? 8 : 2))
            {
                throw PatternReader.Invalid();
            }
            return DateFormatter.Pad(Math.Abs(letter == 'd' ? span.Days : letter == 'h' ? span.Hours : letter == 'm'
                ? span.Minutes : span.Seconds), count);
        }
    }
}
