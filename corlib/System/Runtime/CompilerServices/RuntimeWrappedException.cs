namespace System.Runtime.CompilerServices
{
    public sealed class RuntimeWrappedException : Exception
    {
        public RuntimeWrappedException(object thrownObject)
            : base("An object that does not derive from System.Exception was thrown.")
        {
            WrappedException = thrownObject;
            HResult = unchecked((int)0x8013153E);
        }

        public object WrappedException { get; }
    }
}
