namespace System.Diagnostics
{
    /// <summary>There is no listener, so text goes nowhere. A failed assertion ends the process.</summary>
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

        private static void Check(bool condition, string message, string detail)
        {
            if (!condition)
            {
                Environment.FailFast(("Assertion failed.\n" + message + "\n" + detail).TrimEnd());
            }
        }
    }
}
