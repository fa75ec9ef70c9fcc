namespace System.Reflection
{
    /// <summary>Only null can be passed: the default rules are the only ones.</summary>
    public abstract class Binder
    {
        internal Binder() { }
    }
}
