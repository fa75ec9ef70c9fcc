namespace System.Globalization
{
    [Serializable]
    public class CultureNotFoundException : ArgumentException
    {
        public CultureNotFoundException(string paramName, string message) : base(message, paramName) { }
    }
}
