namespace System.Reflection
{
    [Serializable]
    public sealed class ReflectionTypeLoadException : SystemException
    {
        public ReflectionTypeLoadException(Type[] classes, Exception[] exceptions)
        {
            Types = classes;
            LoaderExceptions = exceptions;
        }

        public Type[] Types { get; }
        public Exception[] LoaderExceptions { get; }
    }
}
