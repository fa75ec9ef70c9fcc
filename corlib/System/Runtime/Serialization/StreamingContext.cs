namespace System.Runtime.Serialization
{
    public struct StreamingContext
    {
        public object Context { get; }
    }
}
