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
        Primitives();
    }

    static void Primitives()
    {
        Show(() =>
        {
            using var queue = new BlockingCollection<int>(2);
            Task.Run(() =>
            {
                for (int i = 0; i < 9; i++)
                {
                    queue.Add(i);
                }
                queue.CompleteAdding();
            });
            return (queue.GetConsumingEnumerable().Sum(), queue.IsCompleted, queue.TryTake(out _));
        });
        Show(() =>
        {
            var gate = new ReaderWriterLockSlim();
            gate.EnterUpgradeableReadLock();
            bool read = Task.Factory.StartNew(() => gate.TryEnterWriteLock(1), TaskCreationOptions.LongRunning).Result;
            gate.EnterWriteLock();
            gate.ExitWriteLock();
            gate.ExitUpgradeableReadLock();
            return (read, gate.IsWriteLockHeld);
        });
        Show(() => { var gate = new ReaderWriterLockSlim(); gate.EnterReadLock(); gate.EnterWriteLock(); return 0; });
        Show(() =>
        {
            var map = new ConcurrentDictionary<int, string>();
            return (map.GetOrAdd(1, key => "a"), map.TryUpdate(1, "b", "a"), map.TryAdd(1, "c"),
                map.TryRemove(KeyValuePair.Create(1, "x")), map.Values, map.TryRemove(1, out string old), old);
        });
        Show(() =>
        {
            var map = new ConcurrentDictionary<int, int>();
            foreach (int key in new[] { 3, 1, 2 })
            {
                map[key] = 0;
            }
            return map.Keys.Order();
        });
        Show(() =>
        {
            long n = 6;
            double x = 1;
            return (Interlocked.And(ref n, 3), Interlocked.Or(ref n, 8), Interlocked.Read(ref n),
                Interlocked.CompareExchange(ref x, 2, 1), x);
        });
        Show(() =>
        {
            var table = new ConditionalWeakTable<object, string>();
            object key = new();
            table.Add(key, "a");
            table.AddOrUpdate(key, "b");
            return (table.TryGetValue(key, out string value), value, table.Remove(key), table.TryAdd(key, "c"));
        });
        Show(() =>
        {
            var done = new CountdownEvent(3);
            using var local = new ThreadLocal<int>(() => 1, true);
            for (int i = 0; i < 3; i++)
            {
                new Thread(() =>
                {
                    local.Value++;
                    done.Signal();
                }).Start();
            }
            done.Wait();
            return local.Values.Sum();
        });
        Show(() => (WaitHandle.WaitAny([new AutoResetEvent(false), new ManualResetEvent(true)]),
            new Semaphore(0, 1).WaitOne(1), new Mutex().WaitOne(0)));
        Show(() =>
        {
            var seen = new List<string>();
            Task.Run(() => throw new IOException()).ContinueWith(_ => seen.Add("ok"),
                TaskContinuationOptions.OnlyOnRanToCompletion).ContinueWith(last => seen.Add($"{last.Status}")).Wait();
            return seen;
        });
        Show(() =>
        {
            int n = 0;
            Task.Factory.StartNew(() => Task.Factory.StartNew(() =>
                Interlocked.Increment(ref n), TaskCreationOptions.AttachedToParent)).Wait();
            return n;
        });
        Show(() =>
        {
            var source = new CancellationTokenSource();
            var seen = new List<int>();
            using var linked = CancellationTokenSource.CreateLinkedTokenSource(source.Token);
            linked.Token.Register(() => seen.Add(1));
            linked.Token.Register(() => seen.Add(2));
            source.Cancel();
            return (seen, Task.Run(() => 1, source.Token).ContinueWith(task => task.Status).Result);
        });
        Fails(() => Task.Delay(-1, new CancellationToken(true)).Wait());
        Fails(() => Parallel.For(0, 1, _ => throw new IOException("a")));
        Await(async () => { await Parallel.ForEachAsync([1], (_, _) => throw new IOException()); return 0; });
        Await(async () =>
        {
            await Parallel.ForEachAsync([1], new CancellationToken(true), (_, _) => default);
            return 0;
        });
        Await(async () =>
        {
            using var timer = new PeriodicTimer(TimeSpan.FromMilliseconds(1));
            bool first = await timer.WaitForNextTickAsync();
            timer.Dispose();
            return (first, await timer.WaitForNextTickAsync());
        });
        Await(async () =>
        {
            var order = new List<int>();
            var late = new TaskCompletionSource<int>();
            await foreach (Task<int> task in Task.WhenEach(late.Task, Task.FromResult(1)))
            {
                order.Add(await task);
                late.TrySetResult(2);
            }
            return order;
        });
        Await(async () => await Count(9).Select((n, i) => n + i).SkipWhile(n => n < 3).TakeWhile(n => n < 15).Distinct()
            .Chunk(4).ToArrayAsync());
        Await(async () => (await Count(4).MaxAsync(), await Count(4).AverageAsync(),
            await Count(4).AllAsync(n => n < 3), await Count(4).ContainsAsync(3), await Count(4).LastAsync(n => n < 2),
            await Count(3).ToDictionaryAsync(n => -n), await Count(3).Select(async (int n, CancellationToken _) =>
            await Task.FromResult(n + 1)).AggregateAsync((x, y) => x * y)));
        Await(async () => await Count(2).SingleAsync());
        Await(async () =>
        {
            var channel = Channel.CreateBounded<int>(0);
            ValueTask write = channel.Writer.WriteAsync(4);
            return (write.IsCompleted, await channel.Reader.ReadAsync(), channel.Writer.TryWrite(1));
        });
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
