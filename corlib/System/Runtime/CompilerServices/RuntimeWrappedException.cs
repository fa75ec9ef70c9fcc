namespace System.Runtime.CompilerServices
{
    [Serializable]
    public sealed class RuntimeWrappedException : Exception
    {
        public RuntimeWrappedException(object thrownObject)
            : base("What was thrown is not an Exception; WrappedException holds it.")
        {
            WrappedException = thrownObject;
            HResult = unchecked((int)0x8013153E);
        }

        public object WrappedException { get; }
    }
}
