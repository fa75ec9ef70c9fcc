using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading.Tasks;

namespace System.Threading.Channels
{
    public abstract class ChannelReader<T>
    {
        public virtual Task Completion => new Task<Nothing>();
        public virtual bool CanCount => false;
        public virtual bool CanPeek => false;
        public virtual int Count => throw new NotSupportedException();

        public abstract bool TryRead(out T item);
        public abstract ValueTask<bool> WaitToReadAsync(CancellationToken cancellationToken =
            default(CancellationToken));
        public virtual ValueTask<T> ReadAsync(CancellationToken cancellationToken = default(CancellationToken)) =>
            new ValueTask<T>(Read(cancellationToken));

        public virtual bool TryPeek(out T item)
        {
            item = default(T);
            return false;
        }

        public virtual IAsyncEnumerable<T> ReadAllAsync(CancellationToken cancellationToken =
            default(CancellationToken)) => new AsyncSequence<T>(run =>
        {
            if (!run.Token.CanBeCanceled || !cancellationToken.CanBeCanceled || run.Token == cancellationToken)
            {
                run.Next = () => Next(run, run.Token.CanBeCanceled ? run.Token : cancellationToken);
                return;
            }
            var both = CancellationTokenSource.CreateLinkedTokenSource(cancellationToken, run.Token);
            run.Next = () => Next(run, both.Token);
            run.Close = () => new ValueTask(Promptly.Run(both.Dispose));
        });

        private async Task<T> Read(CancellationToken token)
        {
            token.ThrowIfCancellationRequested();
            T item;
            while (!TryRead(out item))
            {
                if (!await WaitToReadAsync(token).ConfigureAwait(false))
                {
                    throw new ChannelClosedException();
                }
            }
            return item;
        }

        private async Task<bool> Next(AsyncSequence<T>.Run run, CancellationToken token)
        {
            T item;
            while (!TryRead(out item))
            {
                if (!await WaitToReadAsync(token).ConfigureAwait(false))
                {
                    return false;
                }
            }
            return run.Yield(item);
        }
    }
}
