using System.Collections.Generic;

namespace System.Globalization
{
    /// <summary>Reads a date and a time, by a format or in any of the invariant culture's usual orders.</summary>
    internal sealed class DateParser
    {
        private const int Absent = -1;

        private readonly string _text;
        private int _position;
        private int _year = Absent;
        private int _month = Absent;
        private int _day = Absent;
        private int _weekday = Absent;
        private int _half = Absent;
        private int _hour;
        private int _minute;
        private int _second;
        private long _fraction;
        private bool _saysUtc;

        private DateParser(string text) => _text = text;

        public DateTime Clock { get; private set; }
        public TimeSpan? Offset { get; private set; }
        public bool HasDate => _year != Absent || _month != Absent || _day != Absent;

        /// <summary>These two are set only for text in no given format.</summary>
        public bool HasTime { get; private set; }

        public bool IsIso { get; private set; }
        private char Next => _position < _text.Length ? _text[_position] : '\0';

        public static DateParser Require(string s, string[] formats, DateTimeStyles styles) =>
            Read(Throw.NotNull(s, nameof(s)), formats, styles) ??
            throw new FormatException("The text '" + s + "' cannot be read as a DateTime.");

        /// <summary>Returns null if the text is not a date. With no formats, it may be in any order.</summary>
        public static DateParser Read(string text, string[] formats, DateTimeStyles styles)
        {
            text = (styles & DateTimeStyles.AllowLeadingWhite) != 0 ? text?.TrimStart() : text;
            text = (styles & DateTimeStyles.AllowTrailingWhite) != 0 ? text?.TrimEnd() : text;
            for (int i = 0; text != null && i < (formats?.Length ?? 1); i++)
            {
                var parser = new DateParser(text);
                if ((formats == null ? parser.ReadFreely() : !string.IsNullOrEmpty(formats[i]) &&
                    parser.ReadExactly(formats[i], styles)) && parser.Finish(styles))
                {
                    return parser;
                }
            }
            return null;
        }

        public DateTime ToDateTime(DateTimeStyles styles)
        {
            bool wantsUtc = (styles & DateTimeStyles.AdjustToUniversal) != 0 ||
                (_saysUtc && (styles & DateTimeStyles.RoundtripKind) != 0);
            if (Offset == null)
            {
                return (styles & DateTimeStyles.AssumeLocal) == 0 ? Clock : wantsUtc ? Clock.ToUniversalTime()
                    : DateTime.SpecifyKind(Clock, DateTimeKind.Local);
            }
            DateTime utc = DateTime.Clamped(Clock.Ticks - Offset.Value.Ticks, DateTimeKind.Utc);
            return wantsUtc ? utc : utc.ToLocalTime();
        }

        private static int FullYear(int year) => year + (year < 50 ? 2000 : 1900);

        private bool Accept(string word)
        {
            bool found = _text.AsSpan(_position).StartsWith(word, StringComparison.OrdinalIgnoreCase);
            _position += found ? word.Length : 0;
            return found;
        }

        private void SkipBlanks()
        {
            while (char.IsWhiteSpace(Next))
            {
                _position++;
            }
        }

        private bool ReadNumber(int fewest, int most, out int value)
        {
            int start = _position;
            for (value = 0; _position - start < most && char.IsAsciiDigit(Next); _position++)
            {
                value = value * 10 + Next - '0';
            }
            return _position - start >= fewest;
        }

        private bool ReadName(string[] names, int first, ref int field)
        {
            int index = Array.FindIndex(names, name => name != "" && Accept(name));
            field = index < 0 ? field : first + index;
            return index >= 0;
        }

        private bool ReadFraction(int fewest, int most)
        {
            int start = _position;
            double scale = TimeSpan.TicksPerSecond;
            double ticks = 0;
            for (; _position - start < most && char.IsAsciiDigit(Next); _position++)
            {
                ticks += (Next - '0') * (scale /= 10);
            }
            _fraction = (long)Math.Round(ticks);
            return _position - start >= fewest;
        }

        private bool ReadZone()
        {
            if (Accept("Z") || Accept("GMT"))
            {
                Offset = default(TimeSpan);
                return _saysUtc = true;
            }
            int sign = Accept("+") ? 1 : Accept("-") ? -1 : 0;
            if (sign == 0 || !ReadNumber(1, 2, out int hours))
            {
                return false;
            }
            bool isValid = ReadNumber(Accept(":") ? 2 : 0, 2, out int minutes) && minutes < 60 &&
                hours * 60 + minutes <= 14 * 60;
            Offset = new TimeSpan(sign * hours, sign * minutes, 0);
            return isValid;
        }

        private bool ReadExactly(string format, DateTimeStyles styles)
        {
            for (var run = new PatternReader(DateFormatter.Expand(format)); run.MoveNext();)
            {
                if ((styles & DateTimeStyles.AllowInnerWhite) != 0)
                {
                    SkipBlanks();
                    if (run.Letter == ' ')
                    {
                        continue;
                    }
                }
                if (run.Letter == '.' && run.Following == 'F' && Next != '.')
                {
                    continue;
                }
                if (!(run.Literal != null ? Accept(run.Literal) : ReadField(run.Letter, run.Count)))
                {
                    return false;
                }
            }
            Offset = format == "U" ? default(TimeSpan) : Offset;
            return _position == _text.Length;
        }

        private bool ReadField(char letter, int count)
        {
            DateTimeFormatInfo names = DateTimeFormatInfo.InvariantInfo;
            int fewest = Math.Min(count, 2);
            switch (letter)
            {
                case 'd':
                    return count <= 2 ? ReadNumber(count, 2, out _day)
                        : ReadName(count == 3 ? names.AbbreviatedDayNames : names.DayNames, 0, ref _weekday);
                case 'M':
                    return count <= 2 ? ReadNumber(count, 2, out _month)
                        : ReadName(count == 3 ? names.AbbreviatedMonthNames : names.MonthNames, 1, ref _month);
                case 'y':
                    bool isRead = ReadNumber(count, Math.Clamp(count, 2, 9), out _year);
                    _year = count <= 2 ? FullYear(_year) : _year;
                    return isRead;
                case 'h':
                    _half = Math.Max(_half, 0);
                    return ReadNumber(fewest, 2, out _hour) && _hour <= 12;
                case 'H':
                    return ReadNumber(fewest, 2, out _hour);
                case 'm':
                    return ReadNumber(fewest, 2, out _minute);
                case 's':
                    return ReadNumber(fewest, 2, out _second);
                case 'f':
                case 'F':
                    return ReadFraction(letter == 'f' ? count : 0, count);
                case 't':
                    return ReadName(count == 1 ? new[] { "A", "P" } : new[] { "AM", "PM" }, 0, ref _half);
                case 'g':
                    return Accept("A.D.");
                case 'z':
                case 'Z':
                    return ReadZone();
                case 'K':
                    return !"Z+-".Contains(Next) || ReadZone();
                default:
                    return Accept(letter.ToString());
            }
        }

        private bool ReadFreely()
        {
            DateTimeFormatInfo names = DateTimeFormatInfo.InvariantInfo;
            var numbers = new List<int>();
            for (SkipBlanks(); _position < _text.Length; SkipBlanks())
            {
                int start = _position;
                if (ReadNumber(1, 8, out int number))
                {
                    bool isLong = _position - start > 2;
                    SkipBlanks();
                    if (!HasTime && (Next == ':' || _text.AsSpan(_position).StartsWith("AM",
                        StringComparison.OrdinalIgnoreCase) ||
                        _text.AsSpan(_position).StartsWith("PM", StringComparison.OrdinalIgnoreCase)))
                    {
                        _hour = number;
                        HasTime = true;
                        if (Accept(":") && (!ReadNumber(1, 2, out _minute) || (Accept(":") &&
                            (!ReadNumber(1, 2, out _second) || (Accept(".") && !ReadFraction(1, int.MaxValue))))))
                        {
                            return false;
                        }
                    }
                    else if (isLong && _year == Absent)
                    {
                        _year = number;
                    }
                    else
                    {
                        numbers.Add(number);
                    }
                }
                else if (Next == 'Z' || Next == 'G' || Next == '+' || (Next == '-' && HasTime && numbers.Count != 1))
                {
                    if (Offset != null || !ReadZone())
                    {
                        return false;
                    }
                }
                else if (!ReadName(names.MonthNames, 1, ref _month) && !ReadName(names.AbbreviatedMonthNames, 1,
                    ref _month) && !ReadName(names.DayNames, 0, ref _weekday) && !ReadName(names.AbbreviatedDayNames, 0,
                    ref _weekday) && !ReadName(new[] { "AM", "PM" }, 0, ref _half) &&
                    !"/-.,T".Contains(_text[_position++]))
                {
                    return false;
                }
            }
            IsIso = HasTime && _year != Absent && _text.Trim().IndexOf('T') == "yyyy-MM-dd".Length;
            int used = 0;
            _month = _month == Absent && used < numbers.Count ? numbers[used++] : _month;
            _day = used < numbers.Count ? numbers[used++] : _day;
            _year = _year == Absent && used < numbers.Count ? FullYear(numbers[used++]) : _year;
            return used == numbers.Count &&
                (_month == Absent ? HasTime && _year == Absent : _day != Absent || _year != Absent);
        }

        private bool Finish(DateTimeStyles styles)
        {
            DateTime usual = (styles & DateTimeStyles.NoCurrentDateDefault) != 0 ? default(DateTime) : DateTime.Today;
            int year = _year != Absent ? _year : usual.Year;
            int month = _month != Absent ? _month : HasDate ? 1 : usual.Month;
            int day = _day != Absent ? _day : HasDate ? 1 : usual.Day;
            if (!DateTime.IsDate(year, month, day) || _hour > (_half == 0 ? 12 : 23) || _minute > 59 || _second > 59)
            {
                return false;
            }
            Clock = DateTime.Clamped(new DateTime(year, month, day, _half == Absent ? _hour
                : _hour % 12 + 12 * _half, _minute, _second).Ticks + _fraction, DateTimeKind.Unspecified);
            Offset = Offset == null && (styles & DateTimeStyles.AssumeUniversal) != 0 ? default(TimeSpan) : Offset;
            return _weekday == Absent || _weekday == (int)Clock.DayOfWeek;
        }
    }
}
