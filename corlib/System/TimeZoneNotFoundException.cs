namespace System
{
    [Serializable]
    public class TimeZoneNotFoundException : Exception
    {
        public TimeZoneNotFoundException() { }
        public TimeZoneNotFoundException(string message) : this(message, null) { }
        public TimeZoneNotFoundException(string message, Exception innerException) : base(message, innerException) { }
    }
}
