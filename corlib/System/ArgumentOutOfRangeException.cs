namespace System
{
    public class ArgumentOutOfRangeException : ArgumentException
    {
        public ArgumentOutOfRangeException() : this(null) { }
        public ArgumentOutOfRangeException(string paramName) : this(paramName, null, null) { }
        public ArgumentOutOfRangeException(string paramName, string message) : this(paramName, null, message) { }

        public ArgumentOutOfRangeException(string message, Exception innerException)
            : base(message, innerException) => HResult = unchecked((int)0x80131502);

        public ArgumentOutOfRangeException(string paramName, object actualValue, string message)
            : base(message ?? "Specified argument was out of the range of valid values.", paramName)
        {
            ActualValue = actualValue;
            HResult = unchecked((int)0x80131502);
        }

        public virtual object ActualValue { get; }

        public override string Message =>
            ActualValue == null ? base.Message : base.Message + "\nActual value was " + ActualValue + ".";

        public static void ThrowIfZero<T>(T value, string paramName = null)
        {
            if (Defaults.Compare(value, default(T)) == 0)
            {
                Fail(paramName, value, "be a non-zero value");
            }
        }

        public static void ThrowIfNegative<T>(T value, string paramName = null)
        {
            if (Defaults.Compare(value, default(T)) < 0)
            {
                Fail(paramName, value, "be a non-negative value");
            }
        }

        public static void ThrowIfNegativeOrZero<T>(T value, string paramName = null)
        {
            if (Defaults.Compare(value, default(T)) <= 0)
            {
                Fail(paramName, value, "be a non-negative and non-zero value");
            }
        }

        public static void ThrowIfGreaterThan<T>(T value, T other, string paramName = null) where T : IComparable<T>
        {
            if (value.CompareTo(other) > 0)
            {
                Fail(paramName, value, "be less than or equal to '" + other + "'");
            }
        }

        public static void ThrowIfGreaterThanOrEqual<T>(T value, T other, string paramName = null)
            where T : IComparable<T>
        {
            if (value.CompareTo(other) >= 0)
            {
                Fail(paramName, value, "be less than '" + other + "'");
            }
        }

        public static void ThrowIfLessThan<T>(T value, T other, string paramName = null) where T : IComparable<T>
        {
            if (value.CompareTo(other) < 0)
            {
                Fail(paramName, value, "be greater than or equal to '" + other + "'");
            }
        }

        public static void ThrowIfLessThanOrEqual<T>(T value, T other, string paramName = null)
            where T : IComparable<T>
        {
            if (value.CompareTo(other) <= 0)
            {
                Fail(paramName, value, "be greater than '" + other + "'");
            }
        }

        public static void ThrowIfEqual<T>(T value, T other, string paramName = null)
        {
            if (Defaults.AreEqual(value, other))
            {
                Fail(paramName, value, "not be equal to '" + other + "'");
            }
        }

        public static void ThrowIfNotEqual<T>(T value, T other, string paramName = null)
        {
            if (!Defaults.AreEqual(value, other))
            {
                Fail(paramName, value, "be equal to '" + other + "'");
            }
        }

        private static void Fail(string name, object value, string rule) =>
            throw new ArgumentOutOfRangeException(name, value, name + " ('" + value + "') must " + rule + ".");
    }
}
