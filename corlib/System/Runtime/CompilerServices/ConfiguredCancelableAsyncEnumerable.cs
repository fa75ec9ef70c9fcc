using System.Collections.Generic;
using System.Threading;

namespace System.Runtime.CompilerServices
{
    public struct ConfiguredCancelableAsyncEnumerable<T>
    {
        private readonly IAsyncEnumerable<T> _source;
        private readonly bool _keepsContext;
        private readonly CancellationToken _token;

        internal ConfiguredCancelableAsyncEnumerable(IAsyncEnumerable<T> source, bool keepsContext,
            CancellationToken token)
        {
            _source = source;
            _keepsContext = keepsContext;
            _token = token;
        }

        public ConfiguredCancelableAsyncEnumerable<T> ConfigureAwait(bool continueOnCapturedContext) =>
            new ConfiguredCancelableAsyncEnumerable<T>(_source, continueOnCapturedContext, _token);

        public ConfiguredCancelableAsyncEnumerable<T> WithCancellation(CancellationToken cancellationToken) =>
            new ConfiguredCancelableAsyncEnumerable<T>(_source, _keepsContext, cancellationToken);

        public Enumerator GetAsyncEnumerator() =>
            new Enumerator { Items = _source.GetAsyncEnumerator(_token), KeepsContext = _keepsContext };

        public struct Enumerator
        {
            internal IAsyncEnumerator<T> Items;
            internal bool KeepsContext;

            public T Current => Items.Current;

            public ConfiguredValueTaskAwaitable<bool> MoveNextAsync() =>
                Items.MoveNextAsync().ConfigureAwait(KeepsContext);

            public ConfiguredValueTaskAwaitable DisposeAsync() => Items.DisposeAsync().ConfigureAwait(KeepsContext);
        }
    }
}
