using System.Threading.Tasks;

namespace System.Threading.Channels
{
    public abstract class ChannelWriter<T>
    {
        public abstract bool TryWrite(T item);
        public abstract ValueTask<bool> WaitToWriteAsync(CancellationToken cancellationToken =
            default(CancellationToken));
        public virtual bool TryComplete(Exception error = null) => false;
        public virtual ValueTask WriteAsync(T item, CancellationToken cancellationToken = default(CancellationToken)) =>
            new ValueTask(Write(item, cancellationToken));

        public void Complete(Exception error = null)
        {
            if (!TryComplete(error))
            {
                throw new ChannelClosedException();
            }
        }

        private async Task Write(T item, CancellationToken token)
        {
            token.ThrowIfCancellationRequested();
            while (!TryWrite(item))
            {
                if (!await WaitToWriteAsync(token).ConfigureAwait(false))
                {
                    throw new ChannelClosedException();
                }
            }
        }
    }
}
