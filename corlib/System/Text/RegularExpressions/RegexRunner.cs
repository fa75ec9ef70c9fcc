namespace System.Text.RegularExpressions
{
    /// <summary>Only its name is needed, for <see cref="RegexRunnerFactory"/>.</summary>
    public abstract class RegexRunner
    {
    }
}
