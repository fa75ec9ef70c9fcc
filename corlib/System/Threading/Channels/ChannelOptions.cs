namespace System.Threading.Channels
{
    /// <summary>These are hints, of which one lock and asynchronous continuations need none.</summary>
    public abstract class ChannelOptions
    {
        public bool SingleReader { get; set; }
        public bool SingleWriter { get; set; }
        public bool AllowSynchronousContinuations { get; set; }
    }
}
