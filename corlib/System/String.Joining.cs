using System.Collections.Generic;
using System.Text;

namespace System
{
    public sealed unsafe partial class String
    {
        public static string Concat(object arg0) => TextOf(arg0) ?? "";
        public static string Concat(object arg0, object arg1) => Concat(TextOf(arg0), TextOf(arg1));

        public static string Concat(object arg0, object arg1, object arg2) =>
            Concat(TextOf(arg0), TextOf(arg1), TextOf(arg2));

        public static string Concat(object arg0, object arg1, object arg2, object arg3) =>
            Concat(TextOf(arg0), TextOf(arg1), TextOf(arg2), TextOf(arg3));

        public static string Concat(string str0, string str1) => IsNullOrEmpty(str0) ? str1 ?? ""
            : IsNullOrEmpty(str1) ? str0 : Splice(str0.Data, str0.Length, str1.Data, str1.Length);

        public static string Concat(string str0, string str1, string str2) => Concat(str0, str1, str2, (string)null);

        public static string Concat(string str0, string str1, string str2, string str3)
        {
            string text = AllocateLong((long)LengthOf(str0) + LengthOf(str1) + LengthOf(str2) + LengthOf(str3));
            Put(Put(Put(Put(text.Data, str0), str1), str2), str3);
            return text;
        }

        public static string Concat(ReadOnlySpan<char> str0, ReadOnlySpan<char> str1) =>
            Splice((char*)str0.Pointer, str0.Length, (char*)str1.Pointer, str1.Length);

        public static string Concat(ReadOnlySpan<char> str0, ReadOnlySpan<char> str1, ReadOnlySpan<char> str2) =>
            Concat(str0, str1, str2, default(ReadOnlySpan<char>));

        public static string Concat(ReadOnlySpan<char> str0, ReadOnlySpan<char> str1, ReadOnlySpan<char> str2,
            ReadOnlySpan<char> str3)
        {
            string text = AllocateLong((long)str0.Length + str1.Length + str2.Length + str3.Length);
            Put(Put(Put(Put(text.Data, str0), str1), str2), str3);
            return text;
        }

        public static string Concat(params string[] values) => Join("", values);
        public static string Concat(params object[] args) => Join("", args);
        public static string Concat(ReadOnlySpan<string> values) => Join("", values);
        public static string Concat(ReadOnlySpan<object> args) => Join("", args);
        public static string Concat(IEnumerable<string> values) => Join("", values);
        public static string Concat<T>(IEnumerable<T> values) => Join("", values);

        public static string Join(string separator, params string[] value) =>
            Join(separator, new ReadOnlySpan<string>(Throw.NotNull(value, nameof(value))));

        public static string Join(string separator, params object[] values) =>
            Join(separator, new ReadOnlySpan<object>(Throw.NotNull(values, nameof(values))));

        public static string Join(string separator, string[] value, int startIndex, int count) =>
            Join(separator, new ReadOnlySpan<string>(Throw.NotNull(value, nameof(value)), startIndex, count));

        public static string Join(string separator, IEnumerable<string> values) => Join<string>(separator, values);

        public static string Join<T>(string separator, IEnumerable<T> values) =>
            new StringBuilder().AppendJoin(separator, values).ToString();

        public static string Join(string separator, ReadOnlySpan<object> values)
        {
            var texts = new string[values.Length];
            for (int i = 0; i < texts.Length; i++)
            {
                texts[i] = TextOf(values[i]);
            }
            return Join(separator, texts);
        }

        public static string Join(string separator, ReadOnlySpan<string> value)
        {
            long length = (long)LengthOf(separator) * Math.Max(value.Length - 1, 0);
            for (int i = 0; i < value.Length; i++)
            {
                length += LengthOf(value[i]);
            }
            string text = AllocateLong(length);
            char* next = text.Data;
            for (int i = 0; i < value.Length; i++)
            {
                // Another thread may have changed the array since it was measured.
                string part = value[i];
                if ((length -= LengthOf(part) + (i == 0 ? 0 : LengthOf(separator))) < 0)
                {
                    Throw.Modified();
                }
                next = Put(i == 0 ? next : Put(next, separator), part);
            }
            return text;
        }

        public static string Join(char separator, params string[] value) => Join(separator.ToString(), value);
        public static string Join(char separator, params object[] values) => Join(separator.ToString(), values);
        public static string Join(char separator, ReadOnlySpan<string> value) => Join(separator.ToString(), value);
        public static string Join(char separator, ReadOnlySpan<object> values) => Join(separator.ToString(), values);

        public static string Join(char separator, string[] value, int startIndex, int count) =>
            Join(separator.ToString(), value, startIndex, count);

        public static string Join<T>(char separator, IEnumerable<T> values) => Join(separator.ToString(), values);

        public static string Format(string format, object arg0) =>
            Format((IFormatProvider)null, format, new[] { arg0 });

        public static string Format(IFormatProvider provider, string format, object arg0) =>
            Format(provider, format, new[] { arg0 });

        public static string Format(string format, object arg0, object arg1) =>
            Format((IFormatProvider)null, format, new[] { arg0, arg1 });

        public static string Format(IFormatProvider provider, string format, object arg0, object arg1) =>
            Format(provider, format, new[] { arg0, arg1 });

        public static string Format(string format, object arg0, object arg1, object arg2) =>
            Format((IFormatProvider)null, format, new[] { arg0, arg1, arg2 });

        public static string Format(IFormatProvider provider, string format, object arg0, object arg1, object arg2) =>
            Format(provider, format, new[] { arg0, arg1, arg2 });

        public static string Format(string format, params object[] args) =>
            Format((IFormatProvider)null, format, args);

        public static string Format(IFormatProvider provider, string format, params object[] args) =>
            new StringBuilder(64).AppendFormat(provider, format, args).ToString();

        public static string Format(string format, ReadOnlySpan<object> args) =>
            Format((IFormatProvider)null, format, args);

        public static string Format(IFormatProvider provider, string format, ReadOnlySpan<object> args) =>
            new StringBuilder(64).AppendFormat(provider, format, args).ToString();
        public static string Format(IFormatProvider provider, CompositeFormat format, params object[] args) =>
            Format(provider, Throw.NotNull(format, nameof(format)).Format, args);
        public static string Format(IFormatProvider provider, CompositeFormat format, ReadOnlySpan<object> args) =>
            Format(provider, Throw.NotNull(format, nameof(format)).Format, args);
        public static string Format<T0>(IFormatProvider provider, CompositeFormat format, T0 arg0) =>
            Format(provider, format, new object[] { arg0 });
        public static string Format<T0, T1>(IFormatProvider provider, CompositeFormat format, T0 arg0, T1 arg1) =>
            Format(provider, format, new object[] { arg0, arg1 });
        public static string Format<T0, T1, T2>(IFormatProvider provider, CompositeFormat format, T0 arg0, T1 arg1,
            T2 arg2) => Format(provider, format, new object[] { arg0, arg1, arg2 });

        private static string TextOf(object value) => value?.ToString();
        private static int LengthOf(string text) => (object)text == null ? 0 : text.Length;

        private static string AllocateLong(long length) =>
            length == 0 ? "" : Allocate((int)Math.Min(length, int.MaxValue));

        private static string Splice(char* head, int headLength, char* tail, int tailLength)
        {
            string text = AllocateLong((long)headLength + tailLength);
            Move(text.Data, head, headLength);
            Move(text.Data + headLength, tail, tailLength);
            return text;
        }

        private static char* Put(char* to, string text)
        {
            if ((object)text == null)
            {
                return to;
            }
            Move(to, text.Data, text.Length);
            return to + text.Length;
        }

        private static char* Put(char* to, ReadOnlySpan<char> text)
        {
            Move(to, (char*)text.Pointer, text.Length);
            return to + text.Length;
        }
    }
}
