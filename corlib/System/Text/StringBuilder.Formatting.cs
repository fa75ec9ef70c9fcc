namespace System.Text
{
    public sealed partial class StringBuilder
    {
        private const string UnclosedItem = "A '{' is never closed.";
        private const int FieldLimit = 10000000;

        public StringBuilder AppendFormat(string format, object arg0) =>
            AppendFormat((IFormatProvider)null, format, new[] { arg0 });

        public StringBuilder AppendFormat(IFormatProvider provider, string format, object arg0) =>
            AppendFormat(provider, format, new[] { arg0 });

        public StringBuilder AppendFormat(string format, object arg0, object arg1) =>
            AppendFormat((IFormatProvider)null, format, new[] { arg0, arg1 });

        public StringBuilder AppendFormat(IFormatProvider provider, string format, object arg0, object arg1) =>
            AppendFormat(provider, format, new[] { arg0, arg1 });

        public StringBuilder AppendFormat(string format, object arg0, object arg1, object arg2) =>
            AppendFormat((IFormatProvider)null, format, new[] { arg0, arg1, arg2 });

        public StringBuilder AppendFormat(IFormatProvider provider, string format, object arg0, object arg1,
            object arg2) => AppendFormat(provider, format, new[] { arg0, arg1, arg2 });

        public StringBuilder AppendFormat(string format, params object[] args) =>
            AppendFormat((IFormatProvider)null, format, new ReadOnlySpan<object>(Throw.NotNull(args, nameof(args))));

        public StringBuilder AppendFormat(IFormatProvider provider, string format, params object[] args) =>
            AppendFormat(provider, format, new ReadOnlySpan<object>(Throw.NotNull(args, nameof(args))));

        public StringBuilder AppendFormat(string format, ReadOnlySpan<object> args) =>
            AppendFormat((IFormatProvider)null, format, args);

        public StringBuilder AppendFormat(IFormatProvider provider, string format, ReadOnlySpan<object> args)
        {
            Throw.IfNull(format, nameof(format));
            for (int i = 0; AppendLiteral(format, ref i);)
            {
                int index = TakeItem(format, ref i, out int alignment, out string itemFormat);
                if (index >= args.Length)
                {
                    throw new FormatException("An item's number is beyond the last argument.");
                }
                AppendValue(args[index], alignment, itemFormat, provider);
            }
            return this;
        }

        public StringBuilder AppendFormat(IFormatProvider provider, CompositeFormat format, params object[] args) =>
            AppendFormat(provider, Throw.NotNull(format, nameof(format)).Format, args);
        public StringBuilder AppendFormat(IFormatProvider provider, CompositeFormat format,
            ReadOnlySpan<object> args) => AppendFormat(provider, Throw.NotNull(format, nameof(format)).Format, args);
        public StringBuilder AppendFormat<T0>(IFormatProvider provider, CompositeFormat format, T0 arg0) =>
            AppendFormat(provider, format, new object[] { arg0 });
        public StringBuilder AppendFormat<T0, T1>(IFormatProvider provider, CompositeFormat format, T0 arg0, T1 arg1) =>
            AppendFormat(provider, format, new object[] { arg0, arg1 });
        public StringBuilder AppendFormat<T0, T1, T2>(IFormatProvider provider, CompositeFormat format, T0 arg0,
            T1 arg1, T2 arg2) => AppendFormat(provider, format, new object[] { arg0, arg1, arg2 });

        public StringBuilder Append(ref AppendInterpolatedStringHandler handler) => this;
        public StringBuilder Append(IFormatProvider provider, ref AppendInterpolatedStringHandler handler) => this;
        public StringBuilder AppendLine(ref AppendInterpolatedStringHandler handler) => AppendLine();

        public StringBuilder AppendLine(IFormatProvider provider, ref AppendInterpolatedStringHandler handler) =>
            AppendLine();

        /// <summary>Appends one item of a composite format or an interpolated string.</summary>
        internal void AppendValue<T>(T value, int alignment, string format, IFormatProvider provider)
        {
            if (typeof(T) == typeof(int) && alignment == 0 && format == null && provider == null)
            {
                Append((int)(object)value);
                return;
            }
            string custom =
                (provider?.GetFormat(typeof(ICustomFormatter)) as ICustomFormatter)?.Format(format, value, provider);
            AppendAligned((custom ?? Defaults.Format(value, format, provider)).AsSpan(), alignment);
        }

        internal void AppendAligned(ReadOnlySpan<char> text, int alignment)
        {
            if (alignment > text.Length)
            {
                Append(' ', alignment - text.Length);
            }
            Append(text);
            if (-alignment > text.Length)
            {
                Append(' ', -alignment - text.Length);
            }
        }

        internal static int CountArguments(string format)
        {
            var literals = new StringBuilder();
            int count = 0;
            for (int i = 0; literals.AppendLiteral(format, ref i);)
            {
                count = Math.Max(count, TakeItem(format, ref i, out int alignment, out string itemFormat) + 1);
            }
            return count;
        }

        // item = "{" index ["," ["-"] width] [":" format] "}"
        private static int TakeItem(string format, ref int i, out int alignment, out string itemFormat)
        {
            int index = TakeNumber(format, ref i);
            alignment = 0;
            itemFormat = null;
            if (Take(format, ref i, ','))
            {
                SkipSpaces(format, ref i);
                alignment = Take(format, ref i, '-') ? -TakeNumber(format, ref i) : TakeNumber(format, ref i);
            }
            if (Take(format, ref i, ':'))
            {
                int start = i;
                while (i < format.Length && format[i] != '{' && format[i] != '}')
                {
                    i++;
                }
                itemFormat = i == start ? null : format.Substring(start, i - start);
            }
            return Take(format, ref i, '}') ? index : throw BadFormat(i, UnclosedItem);
        }

        /// <summary>Appends the text up to the next item, and says whether there is one.</summary>
        private bool AppendLiteral(string format, ref int i)
        {
            while (i < format.Length)
            {
                char c = format[i++];
                if ((c == '{' || c == '}') && !Take(format, ref i, c))
                {
                    return c == '{' ? true
                        : throw BadFormat(i, "A '}' closes no item; write '}}' for the character.");
                }
                Append(c);
            }
            return false;
        }

        private static bool Take(string format, ref int i, char wanted)
        {
            bool isThere = i < format.Length && format[i] == wanted;
            i += isThere ? 1 : 0;
            return isThere;
        }

        private static void SkipSpaces(string format, ref int i)
        {
            while (i < format.Length && format[i] == ' ')
            {
                i++;
            }
        }

        private static int TakeNumber(string format, ref int i)
        {
            int start = i;
            int number = 0;
            while (i < format.Length && char.IsAsciiDigit(format[i]) && number < FieldLimit / 10)
            {
                number = number * 10 + format[i++] - '0';
            }
            if (i == start)
            {
                throw BadFormat(i, i < format.Length ? "A number is needed here." : UnclosedItem);
            }
            SkipSpaces(format, ref i);
            return number;
        }

        private static Exception BadFormat(int offset, string cause) =>
            new FormatException("The format string is malformed at offset " +
            offset.ToString() + ". " + cause);

        public struct AppendInterpolatedStringHandler
        {
            private readonly StringBuilder _text;
            private readonly IFormatProvider _provider;

            public AppendInterpolatedStringHandler(int literalLength, int formattedCount, StringBuilder stringBuilder)
                : this(literalLength, formattedCount, stringBuilder, null) { }

            public AppendInterpolatedStringHandler(int literalLength, int formattedCount, StringBuilder stringBuilder,
                IFormatProvider provider)
            {
                _text = stringBuilder;
                _provider = provider;
            }

            public void AppendLiteral(string value) => _text.Append(value);
            public void AppendFormatted<T>(T value) => _text.AppendValue(value, 0, null, _provider);
            public void AppendFormatted<T>(T value, string format) => _text.AppendValue(value, 0, format, _provider);

            public void AppendFormatted<T>(T value, int alignment) =>
                _text.AppendValue(value, alignment, null, _provider);

            public void AppendFormatted<T>(T value, int alignment, string format) =>
                _text.AppendValue(value, alignment, format, _provider);

            public void AppendFormatted(string value) => AppendFormatted<string>(value);
            public void AppendFormatted(ReadOnlySpan<char> value) => _text.Append(value);

            public void AppendFormatted(ReadOnlySpan<char> value, int alignment = 0, string format = null) =>
                _text.AppendAligned(value, alignment);

            public void AppendFormatted(string value, int alignment = 0, string format = null) =>
                _text.AppendValue(value, alignment, format, _provider);

            public void AppendFormatted(object value, int alignment = 0, string format = null) =>
                _text.AppendValue(value, alignment, format, _provider);
        }
    }
}
