namespace System.Text
{
    [Serializable]
    public sealed class DecoderFallbackException : ArgumentException
    {
        public DecoderFallbackException() { }
        public DecoderFallbackException(string message) : base(message) { }
    }
}
