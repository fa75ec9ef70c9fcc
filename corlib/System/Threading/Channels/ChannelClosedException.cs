namespace System.Threading.Channels
{
    [Serializable]
    public class ChannelClosedException : InvalidOperationException
    {
        public ChannelClosedException() : this(null, null) { }
        public ChannelClosedException(string message) : this(message, null) { }
        public ChannelClosedException(Exception innerException) : this(null, innerException) { }
        public ChannelClosedException(string message, Exception innerException)
            : base(message ?? "The channel's writer has completed it.", innerException) { }
    }
}
