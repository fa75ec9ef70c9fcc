namespace System.ComponentModel
{
    [AttributeUsage(AttributeTargets.All)]
    public class DisplayNameAttribute : Attribute
    {
        public DisplayNameAttribute(string displayName) => DisplayName = displayName;

        public virtual string DisplayName { get; }
    }
}
