namespace System.Text.RegularExpressions
{
    public class RegexMatchTimeoutException : TimeoutException
    {
        public RegexMatchTimeoutException()
            : base("The Regex engine has timed out while trying to match a pattern to an input string.") { }
    }
}
