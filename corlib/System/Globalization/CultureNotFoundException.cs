namespace System.Globalization
{
    public class CultureNotFoundException : ArgumentException
    {
        public CultureNotFoundException(string paramName, string message) : base(message, paramName) { }
    }
}
