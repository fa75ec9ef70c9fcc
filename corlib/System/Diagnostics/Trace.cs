namespace System.Diagnostics
{
    /// <summary>There is no listener, so text goes nowhere. A failed assertion calls FailFast.</summary>
    public static class Trace
    {
        [Conditional("TRACE")]
        public static void Assert(bool condition) => Debug.Check(condition, null, null);

        [Conditional("TRACE")]
        public static void Assert(bool condition, string message) => Debug.Check(condition, message, null);

        [Conditional("TRACE")]
        public static void Assert(bool condition, string message, string detailMessage) =>
            Debug.Check(condition, message, detailMessage);

        [Conditional("TRACE")]
        public static void Fail(string message) => Debug.Check(false, message, null);

        [Conditional("TRACE")]
        public static void Write(string message) { }

        [Conditional("TRACE")]
        public static void Write(object value) { }

        [Conditional("TRACE")]
        public static void WriteLine(string message) { }

        [Conditional("TRACE")]
        public static void WriteLine(object value) { }

        [Conditional("TRACE")]
        public static void WriteLine(string message, string category) { }

        [Conditional("TRACE")]
        public static void WriteLine(string format, params object[] args) { }

        [Conditional("TRACE")]
        public static void WriteLineIf(bool condition, string message) { }

        [Conditional("TRACE")]
        public static void TraceError(string message) { }

        [Conditional("TRACE")]
        public static void TraceError(string format, params object[] args) { }

        [Conditional("TRACE")]
        public static void TraceWarning(string message) { }

        [Conditional("TRACE")]
        public static void TraceWarning(string format, params object[] args) { }

        [Conditional("TRACE")]
        public static void TraceInformation(string message) { }

        [Conditional("TRACE")]
        public static void TraceInformation(string format, params object[] args) { }
    }
}
