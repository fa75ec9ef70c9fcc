using System.Threading;
using System.Threading.Tasks;

namespace System.IO
{
    /// <summary>These do their work before they return, unless a derived class overrides the reading or
    /// writing.</summary>
    public abstract partial class Stream : IAsyncDisposable
    {
        public Task FlushAsync() => FlushAsync(default(CancellationToken));
        public virtual Task FlushAsync(CancellationToken cancellationToken) => Promptly.Run(Flush, cancellationToken);
        public Task CopyToAsync(Stream destination) => CopyToAsync(destination, default(CancellationToken));

        public Task CopyToAsync(Stream destination, int bufferSize) =>
            CopyToAsync(destination, bufferSize, default(CancellationToken));

        public Task CopyToAsync(Stream destination, CancellationToken cancellationToken) =>
            CopyToAsync(destination, 16384, cancellationToken);

        public virtual Task CopyToAsync(Stream destination, int bufferSize, CancellationToken cancellationToken) =>
            Pump(Throw.NotNull(destination, nameof(destination)), new byte[bufferSize > 0 ? bufferSize
            : throw new ArgumentOutOfRangeException(nameof(bufferSize))], cancellationToken);

        public Task<int> ReadAsync(byte[] buffer, int offset, int count) =>
            ReadAsync(buffer, offset, count, default(CancellationToken));

        public virtual Task<int> ReadAsync(byte[] buffer, int offset, int count, CancellationToken cancellationToken) =>
            Promptly.Run(() => Read(buffer, offset, count), cancellationToken);

        public Task WriteAsync(byte[] buffer, int offset, int count) =>
            WriteAsync(buffer, offset, count, default(CancellationToken));

        public virtual Task WriteAsync(byte[] buffer, int offset, int count, CancellationToken cancellationToken) =>
            Promptly.Run(() => Write(buffer, offset, count), cancellationToken);

        public virtual ValueTask<int> ReadAsync(Memory<byte> buffer,
            CancellationToken cancellationToken = default(CancellationToken))
        {
            ArraySegment<byte> part = ((ReadOnlyMemory<byte>)buffer).Segment;
            return new ValueTask<int>(ReadAsync(part.Array, part.Offset, part.Count, cancellationToken));
        }

        public virtual ValueTask WriteAsync(ReadOnlyMemory<byte> buffer,
            CancellationToken cancellationToken = default(CancellationToken)) =>
            new ValueTask(WriteAsync(buffer.Segment.Array, buffer.Segment.Offset, buffer.Length, cancellationToken));

        public virtual ValueTask DisposeAsync() => new ValueTask(Promptly.Run(Close));

        public ValueTask ReadExactlyAsync(Memory<byte> buffer, CancellationToken cancellationToken =
            default(CancellationToken)) => new ValueTask(Fill(buffer, buffer.Length, true, cancellationToken));
        public ValueTask ReadExactlyAsync(byte[] buffer, int offset, int count, CancellationToken cancellationToken =
            default(CancellationToken)) => ReadExactlyAsync(buffer.AsMemory(offset, count), cancellationToken);
        public ValueTask<int> ReadAtLeastAsync(Memory<byte> buffer, int minimumBytes, bool throwOnEndOfStream = true,
            CancellationToken cancellationToken = default(CancellationToken)) => new ValueTask<int>(Fill(buffer,
            buffer.Slice(0, minimumBytes).Length, throwOnEndOfStream, cancellationToken));

        private async Task<int> Fill(Memory<byte> buffer, int minimum, bool isRequired, CancellationToken token)
        {
            int total = 0;
            for (int count = 1; total < minimum && count > 0; total += count)
            {
                count = await ReadAsync(buffer.Slice(total), token).ConfigureAwait(false);
            }
            if (total < minimum && isRequired)
            {
                throw EndOfStream();
            }
            return total;
        }

        private async Task Pump(Stream destination, Memory<byte> buffer, CancellationToken token)
        {
            int count;
            while ((count = await ReadAsync(buffer, token).ConfigureAwait(false)) > 0)
            {
                await destination.WriteAsync(buffer.Slice(0, count), token).ConfigureAwait(false);
            }
        }
    }
}
