namespace System.Runtime.InteropServices
{
    [AttributeUsage(AttributeTargets.All, Inherited = false)]
    public sealed class GuidAttribute : Attribute
    {
        public GuidAttribute(string guid)
        {
            Value = guid;
        }

        public string Value { get; }
    }
}
