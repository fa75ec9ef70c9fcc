using System.Collections.Concurrent;
using System.Runtime.CompilerServices;
using System.Threading.Channels;

static class Concurrency
{
    public static void Run()
    {
        Await(async () =>
            await Task.WhenAll(Enumerable.Range(1, 4).Select(async n => { await Task.Delay(5 - n); return n * n; })));
        Await(async () =>
        {
            int sum = 0;
            await foreach (int n in Count(4).ConfigureAwait(false)) sum += n;
            return sum;
        });
        Await(async () =>
        {
            using var source = new CancellationTokenSource();
            await foreach (int n in Count(9).WithCancellation(source.Token)) source.Cancel();
            return 0;
        });
        Await(async () => { await Task.Delay(-1).WaitAsync(TimeSpan.FromMilliseconds(1)); return 0; });
        Await(async () =>
        {
            Task failed = Task.FromException(new IOException());
            await failed.ConfigureAwait(ConfigureAwaitOptions.SuppressThrowing | ConfigureAwaitOptions.ForceYielding);
            return failed.Status;
        });
        Await(async () =>
        {
            var all = Task.WhenAll(Task.Run(() => throw new IOException("a")),
                Task.FromException(new TimeoutException("b")));
            await Task.WhenAny(all);
            return all.Exception.InnerExceptions.Count;
        });
        Await(async () =>
        {
            var gate = new SemaphoreSlim(1);
            int n = 0;
            await Parallel.ForAsync(0, 20, async (i, token) =>
            {
                await gate.WaitAsync(token);
                n += i;
                gate.Release();
            });
            return n;
        });
        Await(async () =>
        {
            int n = 0;
            await Parallel.ForEachAsync(Count(5), (i, token) =>
            {
                Interlocked.Add(ref n, i);
                return default;
            });
            return n;
        });
        Await(async () =>
        {
            var local = new AsyncLocal<int> { Value = 1 };
            await Task.Run(() => local.Value++);
            return local.Value;
        });
        Await(async () =>
        {
            var copy = new MemoryStream();
            await new OnlyAsync().CopyToAsync(copy);
            return (copy.Length, await new OnlyAsync().ReadAsync(new byte[4].AsMemory()));
        });
        Show(() => (new CancellationTokenSource(0).IsCancellationRequested, new CancellationTokenSource().TryReset(),
            Count(3).ToBlockingEnumerable()));
        Show(() =>
        {
            long sum = 0;
            Parallel.ForEach(new[] { 5, 6 }, (n, _, index) => Interlocked.Add(ref sum, n * index));
            return sum;
        });
        Show(() =>
        {
            int sum = 0;
            Parallel.ForEach(Partitioner.Create(0, 100), range => Interlocked.Add(ref sum, range.Item2 - range.Item1));
            return sum;
        });
        Show(() =>
        {
            using var barrier = new Barrier(2);
            return (barrier.SignalAndWait(1), barrier.ParticipantsRemaining, barrier.AddParticipant());
        });
        Show(() => { using (TextReader.Null) { } return TextReader.Null.Read(); });
        Queries();
        Channels();
    }

    static void Queries()
    {
        Await(async () => await Count(9).Where(n => n % 2 == 0).Select(n => n * n).Skip(1).Take(3).ToListAsync());
        Await(async () => (await Count(4).SumAsync(), await Count(4).CountAsync(),
            await new[] { 1 }.ToAsyncEnumerable().FirstAsync(), await Count(0).AnyAsync()));
    }

    static void Channels()
    {
        Await(async () =>
        {
            var channel = Channel.CreateBounded<int>(2);
            Task producer = Task.Run(async () =>
            {
                for (int i = 0; i < 500; i++) await channel.Writer.WriteAsync(i);
                channel.Writer.Complete();
            });
            int[] sums = await Task.WhenAll(Enumerable.Range(0, 3).Select(async _ =>
            {
                int sum = 0;
                await foreach (int n in channel.Reader.ReadAllAsync()) sum += n;
                return sum;
            }));
            await Task.WhenAll(producer, channel.Reader.Completion);
            return sums.Sum();
        });
        foreach (var mode in Enum.GetValues<BoundedChannelFullMode>())
        {
            Show(() =>
            {
                var dropped = new List<int>();
                var channel = Channel.CreateBounded<int>(new BoundedChannelOptions(2) { FullMode = mode }, dropped.Add);
                bool[] written = [.. Enumerable.Range(1, 4).Select(channel.Writer.TryWrite)];
                channel.Writer.Complete();
                return (written, dropped, channel.Reader.Count, channel.Reader.ReadAllAsync().ToBlockingEnumerable());
            });
        }
        Await(async () =>
        {
            var channel = Channel.CreateUnbounded<int>();
            var read = channel.Reader.ReadAsync();
            channel.Writer.Complete();
            return await read;
        });
        Await(async () =>
        {
            var channel = Channel.CreateUnbounded<int>();
            channel.Writer.Complete(new IOException());
            return await channel.Reader.WaitToReadAsync();
        });
        Await(async () => await Channel.CreateUnbounded<int>().Reader.ReadAsync(new CancellationTokenSource(1).Token));
    }

    static async IAsyncEnumerable<int> Count(int count, [EnumeratorCancellation] CancellationToken token = default)
    {
        for (int i = 0; i < count; i++)
        {
            await Task.Yield();
            token.ThrowIfCancellationRequested();
            yield return i;
        }
    }

    /// <summary>Like a network stream that forbids blocking.</summary>
    class OnlyAsync() : MemoryStream([1, 2, 3])
    {
        public override int Read(byte[] buffer, int offset, int count) => throw new NotSupportedException();

        public override async ValueTask<int> ReadAsync(Memory<byte> buffer, CancellationToken token = default)
        {
            await Task.Yield();
            return base.Read(new byte[buffer.Length], 0, buffer.Length);
        }
    }
}
