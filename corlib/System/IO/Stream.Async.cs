using System.Threading;
using System.Threading.Tasks;

namespace System.IO
{
    /// <summary>Each of these does its work before it returns.</summary>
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
            Promptly.Run(() => CopyTo(destination, bufferSize), cancellationToken);

        public Task<int> ReadAsync(byte[] buffer, int offset, int count) =>
            ReadAsync(buffer, offset, count, default(CancellationToken));

        public virtual Task<int> ReadAsync(byte[] buffer, int offset, int count, CancellationToken cancellationToken) =>
            Promptly.Run(() => Read(buffer, offset, count), cancellationToken);

        public Task WriteAsync(byte[] buffer, int offset, int count) =>
            WriteAsync(buffer, offset, count, default(CancellationToken));

        public virtual Task WriteAsync(byte[] buffer, int offset, int count, CancellationToken cancellationToken) =>
            Promptly.Run(() => Write(buffer, offset, count), cancellationToken);

        public virtual ValueTask<int> ReadAsync(Memory<byte> buffer, CancellationToken cancellationToken =
            default(CancellationToken)) => new ValueTask<int>(Promptly.Run(() => Read(buffer.Span), cancellationToken));

        public virtual ValueTask WriteAsync(ReadOnlyMemory<byte> buffer, CancellationToken cancellationToken =
            default(CancellationToken)) => new ValueTask(Promptly.Run(() => Write(buffer.Span), cancellationToken));

        public virtual ValueTask DisposeAsync() => new ValueTask(Promptly.Run(Close));

        public ValueTask ReadExactlyAsync(Memory<byte> buffer, CancellationToken cancellationToken =
            default(CancellationToken)) =>
            new ValueTask(Promptly.Run(() => ReadExactly(buffer.Span), cancellationToken));
    }
}
