using System.Runtime.Serialization;

namespace System
{
    [Serializable]
    public class ArgumentException : SystemException
    {
        private const string DefaultMessage = "An argument is not acceptable.";

        public ArgumentException() : this(DefaultMessage) { }
        public ArgumentException(string message) : this(message, (Exception)null) { }

        public ArgumentException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80070057);
        }

        public ArgumentException(string message, string paramName) : this(message, paramName, null) { }

        public ArgumentException(string message, string paramName, Exception innerException)
            : this(message, innerException) => ParamName = paramName;

        public virtual string ParamName { get; }

        public override string Message => string.IsNullOrEmpty(ParamName) ? base.Message
            : base.Message + " (argument '" + ParamName + "')";

        public static void ThrowIfNullOrEmpty(string argument, string paramName = null)
        {
            if (Throw.NotNull(argument, paramName).Length == 0)
            {
                Throw.Argument("The string is empty.", paramName);
            }
        }

        public static void ThrowIfNullOrWhiteSpace(string argument, string paramName = null)
        {
            if (string.IsNullOrWhiteSpace(Throw.NotNull(argument, paramName)))
            {
                Throw.Argument("The string is empty or holds only white space.", paramName);
            }
        }

        protected ArgumentException(SerializationInfo info, StreamingContext context) : base(info, context) { }
    }
}
