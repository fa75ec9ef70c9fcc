namespace System.Text.RegularExpressions
{
    /// <summary>Generated code derives from this. Regex never asks it for a runner.</summary>
    public abstract class RegexRunnerFactory
    {
        protected internal abstract RegexRunner CreateInstance();
    }
}
