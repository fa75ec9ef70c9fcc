using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace System.Threading.Tasks
{
    public static class TaskAsyncEnumerableExtensions
    {
        public static ConfiguredAsyncDisposable ConfigureAwait(this IAsyncDisposable source,
            bool continueOnCapturedContext) => new ConfiguredAsyncDisposable(source, continueOnCapturedContext);

        public static ConfiguredCancelableAsyncEnumerable<T> ConfigureAwait<T>(this IAsyncEnumerable<T> source,
            bool continueOnCapturedContext) =>
            new ConfiguredCancelableAsyncEnumerable<T>(source, continueOnCapturedContext, default(CancellationToken));

        public static ConfiguredCancelableAsyncEnumerable<T> WithCancellation<T>(this IAsyncEnumerable<T> source,
            CancellationToken cancellationToken) =>
            new ConfiguredCancelableAsyncEnumerable<T>(source, true, cancellationToken);

        public static IEnumerable<T> ToBlockingEnumerable<T>(this IAsyncEnumerable<T> source,
            CancellationToken cancellationToken = default(CancellationToken))
        {
            IAsyncEnumerator<T> items = source.GetAsyncEnumerator(cancellationToken);
            try
            {
                while (items.MoveNextAsync().AsTask().AwaitedResult())
                {
                    yield return items.Current;
                }
            }
            finally
            {
                items.DisposeAsync().AsTask().Finish();
            }
        }
    }
}
