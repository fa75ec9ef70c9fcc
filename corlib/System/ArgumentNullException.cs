namespace System
{
    [Serializable]
    public class ArgumentNullException : ArgumentException
    {
        public ArgumentNullException() : this(null) { }
        public ArgumentNullException(string paramName) : this(paramName, (string)null) { }

        public ArgumentNullException(string message, Exception innerException) : base(message, innerException) =>
            HResult = unchecked((int)0x80004003);

        public ArgumentNullException(string paramName, string message)
            : base(message ?? "An argument is null.", paramName) => HResult = unchecked((int)0x80004003);

        public static void ThrowIfNull(object argument, string paramName = null) => Throw.IfNull(argument, paramName);
    }
}
