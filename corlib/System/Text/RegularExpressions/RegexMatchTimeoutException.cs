namespace System.Text.RegularExpressions
{
    [Serializable]
    public class RegexMatchTimeoutException : TimeoutException
    {
        public RegexMatchTimeoutException()
            : base("Matching took longer than the time allowed.") { }
    }
}
