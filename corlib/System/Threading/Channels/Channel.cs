namespace System.Threading.Channels
{
    public static class Channel
    {
        public static Channel<T> CreateUnbounded<T>() => CreateBounded<T>(int.MaxValue);

        public static Channel<T> CreateUnbounded<T>(UnboundedChannelOptions options)
        {
            Throw.IfNull(options, nameof(options));
            return CreateUnbounded<T>();
        }

        public static Channel<T> CreateBounded<T>(int capacity) =>
            CreateBounded<T>(new BoundedChannelOptions(capacity));
        public static Channel<T> CreateBounded<T>(BoundedChannelOptions options) => CreateBounded<T>(options, null);
        public static Channel<T> CreateBounded<T>(BoundedChannelOptions options, Action<T> itemDropped) =>
            new QueueChannel<T>(Throw.NotNull(options, nameof(options)).Capacity, options.FullMode, itemDropped);
    }
}
