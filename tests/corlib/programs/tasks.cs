// Tasks, async methods and async streams.
// compiler: roslyn
using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

static class Program
{
    static async Task Main()
    {
        Show(Join(await Task.WhenAll(Later(1), Task.Run(() => 2), Task.FromResult(3))),
            await Later(4).ContinueWith(task => task.Result + 1), await Quickly()); // expect: 1,2,3|5|6
        Task failed = Task.WhenAll(Fail("a"), Fail("b"));
        Fails(() => failed.Wait()); // expect: AggregateException
        Fails(() => failed.GetAwaiter().GetResult()); // expect: FormatException
        Show(failed.Status, failed.Exception.InnerExceptions.Count,
            new AggregateException(new Exception("xyz")).Message.Contains("xyz"));
        // expect: Faulted|2|True
        var source = new CancellationTokenSource(5);
        Task endless = Task.Delay(-1, source.Token);
        Fails(() => endless.GetAwaiter().GetResult()); // expect: TaskCanceledException
        Fails(() => Task.Delay(-1).WaitAsync(TimeSpan.FromMilliseconds(1)).GetAwaiter().GetResult());
        // expect: TimeoutException
        Show(endless.Status, (await Task.WhenAny(Task.Delay(-1), endless)) == endless); // expect: Canceled|True
        var seen = new List<int>();
        await foreach (int item in Count(3).ConfigureAwait(false))
        {
            seen.Add(item);
        }
        var local = new AsyncLocal<int> { Value = 1 };
        int inner = await Task.Run(() => local.Value++);
        var promise = new TaskCompletionSource<int>();
        Show(Join(seen), inner, local.Value, promise.TrySetResult(1), promise.TrySetCanceled());
        // expect: 0,1,2|1|1|True|False
        var gate = new SemaphoreSlim(0);
        Task entered = gate.WaitAsync();
        gate.Release();
        await entered;
        Show(gate.CurrentCount, await gate.WaitAsync(1)); // expect: 0|False
    }

    static void Show(params object[] values) => Console.WriteLine(string.Join("|", values));

    static void Fails(Action action)
    {
        try
        {
            action();
            Show("no exception");
        }
        catch (Exception failure)
        {
            Show(failure.GetType().Name);
        }
    }

    static string Join<T>(IEnumerable<T> items) => string.Join(",", items);

    static async Task<int> Later(int value)
    {
        await Task.Delay(1);
        return value;
    }

    static async ValueTask<int> Quickly() => await new ValueTask<int>(6);

    static async Task Fail(string message)
    {
        await Task.Yield();
        throw new FormatException(message);
    }

    static async IAsyncEnumerable<int> Count(int limit)
    {
        for (int i = 0; i < limit; i++)
        {
            yield return await Later(i);
        }
    }
}
