using System.Text;

namespace System.Diagnostics
{
    /// <summary>There is no listener, so text goes nowhere. A failed assertion calls FailFast.</summary>
    public static class Debug
    {
        [Conditional("DEBUG")]
        public static void Assert(bool condition) => Check(condition, null, null);

        [Conditional("DEBUG")]
        public static void Assert(bool condition, string message) => Check(condition, message, null);

        [Conditional("DEBUG")]
        public static void Assert(bool condition, string message, string detailMessage) =>
            Check(condition, message, detailMessage);

        [Conditional("DEBUG")]
        public static void Fail(string message) => Check(false, message, null);

        [Conditional("DEBUG")]
        public static void Write(string message) { }

        [Conditional("DEBUG")]
        public static void Write(object value) { }

        [Conditional("DEBUG")]
        public static void WriteLine(string message) { }

        [Conditional("DEBUG")]
        public static void WriteLine(object value) { }

        [Conditional("DEBUG")]
        public static void WriteLine(string message, string category) { }

        [Conditional("DEBUG")]
        public static void WriteLine(string format, params object[] args) { }

        [Conditional("DEBUG")]
        public static void WriteLineIf(bool condition, string message) { }

        [Conditional("DEBUG")]
        public static void Assert(bool condition, ref AssertInterpolatedStringHandler message) =>
            Check(condition, message.Text?.ToString(), null);

        public struct AssertInterpolatedStringHandler
        {
            internal readonly StringBuilder Text;

            public AssertInterpolatedStringHandler(int literalLength, int formattedCount, bool condition,
                out bool shouldAppend) => Text = (shouldAppend = !condition) ? new StringBuilder() : null;

            public void AppendLiteral(string value) => Text.Append(value);
            public void AppendFormatted(string value) => Text.Append(value);
            public void AppendFormatted(ReadOnlySpan<char> value) => Text.Append(value);
            public void AppendFormatted<T>(T value) => AppendFormatted(value, 0, null);
            public void AppendFormatted<T>(T value, int alignment) => AppendFormatted(value, alignment, null);
            public void AppendFormatted<T>(T value, string format) => AppendFormatted(value, 0, format);

            public void AppendFormatted<T>(T value, int alignment, string format) =>
                Text.AppendValue(value, alignment, format, null);
        }

        internal static void Check(bool condition, string message, string detail)
        {
            const string Cause = "An assertion does not hold.";
            if (condition)
            {
                return;
            }
            try
            {
                Environment.GiveUp(Cause, message, detail);
            }
            catch (OutOfMemoryException)
            {
                // There was no room even to compile GiveUp.
                Environment.Terminate(Environment.Aborted, Cause);
            }
        }
    }
}
