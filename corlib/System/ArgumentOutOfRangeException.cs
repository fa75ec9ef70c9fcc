namespace System
{
    [Serializable]
    public class ArgumentOutOfRangeException : ArgumentException
    {
        public ArgumentOutOfRangeException() : this(null) { }
        public ArgumentOutOfRangeException(string paramName) : this(paramName, null, null) { }
        public ArgumentOutOfRangeException(string paramName, string message) : this(paramName, null, message) { }

        public ArgumentOutOfRangeException(string message, Exception innerException)
            : base(message, innerException) => HResult = unchecked((int)0x80131502);

        public ArgumentOutOfRangeException(string paramName, object actualValue, string message)
            : base(message ?? "An argument is too small or too large.", paramName)
        {
            ActualValue = actualValue;
            HResult = unchecked((int)0x80131502);
        }

        public virtual object ActualValue { get; }

        public override string Message =>
            ActualValue == null ? base.Message : base.Message + "\nThe argument is " + ActualValue + ".";

        public static void ThrowIfZero<T>(T value, string paramName = null)
        {
            if (Defaults.Compare(value, default(T)) == 0)
            {
                Fail(paramName, value, "not be zero");
            }
        }

        public static void ThrowIfNegative<T>(T value, string paramName = null)
        {
            if (Defaults.Compare(value, default(T)) < 0)
            {
                Fail(paramName, value, "be zero or more");
            }
        }

        public static void ThrowIfNegativeOrZero<T>(T value, string paramName = null)
        {
            if (Defaults.Compare(value, default(T)) <= 0)
            {
                Fail(paramName, value, "be more than zero");
            }
        }

        public static void ThrowIfGreaterThan<T>(T value, T other, string paramName = null) where T : IComparable<T>
        {
            if (value.CompareTo(other) > 0)
            {
                Fail(paramName, value, "be at most '" + other + "'");
            }
        }

        public static void ThrowIfGreaterThanOrEqual<T>(T value, T other, string paramName = null)
            where T : IComparable<T>
        {
            if (value.CompareTo(other) >= 0)
            {
                Fail(paramName, value, "be below '" + other + "'");
            }
        }

        public static void ThrowIfLessThan<T>(T value, T other, string paramName = null) where T : IComparable<T>
        {
            if (value.CompareTo(other) < 0)
            {
                Fail(paramName, value, "be at least '" + other + "'");
            }
        }

        public static void ThrowIfLessThanOrEqual<T>(T value, T other, string paramName = null)
            where T : IComparable<T>
        {
            if (value.CompareTo(other) <= 0)
            {
                Fail(paramName, value, "be above '" + other + "'");
            }
        }

        public static void ThrowIfEqual<T>(T value, T other, string paramName = null)
        {
            if (Defaults.AreEqual(value, other))
            {
                Fail(paramName, value, "differ from '" + other + "'");
            }
        }

        public static void ThrowIfNotEqual<T>(T value, T other, string paramName = null)
        {
            if (!Defaults.AreEqual(value, other))
            {
                Fail(paramName, value, "equal '" + other + "'");
            }
        }

        private static void Fail(string name, object value, string rule) =>
            throw new ArgumentOutOfRangeException(name, value, name + " ('" + value + "') has to " + rule + ".");
    }
}
