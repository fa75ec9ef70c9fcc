namespace System.Threading.Channels
{
    public sealed class BoundedChannelOptions : ChannelOptions
    {
        private int _capacity;

        public BoundedChannelOptions(int capacity) => Capacity = capacity;

        public int Capacity
        {
            get => _capacity;
            set => _capacity = value >= 0 ? value : throw new ArgumentOutOfRangeException(nameof(value));
        }

        public BoundedChannelFullMode FullMode { get; set; }
    }
}
