namespace System.Runtime.CompilerServices
{
    public struct ConfiguredAsyncDisposable
    {
        private readonly IAsyncDisposable _source;
        private readonly bool _keepsContext;

        internal ConfiguredAsyncDisposable(IAsyncDisposable source, bool keepsContext)
        {
            _source = source;
            _keepsContext = keepsContext;
        }

        public ConfiguredValueTaskAwaitable DisposeAsync() => _source.DisposeAsync().ConfigureAwait(_keepsContext);
    }
}
