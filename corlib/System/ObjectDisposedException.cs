namespace System
{
    [Serializable]
    public class ObjectDisposedException : InvalidOperationException
    {
        public ObjectDisposedException(string objectName) : this(objectName, "The object has been disposed of.") { }

        public ObjectDisposedException(string objectName, string message) : this(message, (Exception)null) =>
            ObjectName = objectName ?? "";

        public ObjectDisposedException(string message, Exception innerException) : base(message, innerException) =>
            HResult = unchecked((int)0x80131622);

        public string ObjectName { get; } = "";

        public override string Message =>
            ObjectName == "" ? base.Message : base.Message + "\nThe object is '" + ObjectName + "'.";

        public static void ThrowIf(bool condition, object instance) => ThrowIf(condition, instance?.GetType());

        public static void ThrowIf(bool condition, Type type)
        {
            if (condition)
            {
                throw new ObjectDisposedException(type?.FullName);
            }
        }
    }
}
