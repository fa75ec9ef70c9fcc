namespace System.Text
{
    [Serializable]
    public sealed class EncoderFallbackException : ArgumentException
    {
        public EncoderFallbackException() { }
        public EncoderFallbackException(string message) : base(message) { }
    }
}
