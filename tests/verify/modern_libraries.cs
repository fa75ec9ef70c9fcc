// What Roslyn writes for the parts of C# that lean on .NET's own libraries is verifiable.
// Not for corlib.
using System;
using System.Collections.Generic;
using System.Linq.Expressions;
using System.Numerics;
using System.Threading;
using System.Threading.Tasks;

static class Modern
{
    static readonly Lock gate = new();

    static T Add<T>(T a, T b) where T : INumber<T> => a + b + T.One;
    static Expression<Func<string, int>> Tree(int a) => text => text.Length + a;
    static List<int> Listed(int a) => [a, 2];
    static int Late(dynamic value) => value.Length;
    static void Count(ref int count) { lock (gate) { count++; } }

    static async IAsyncEnumerable<int> Later(IAsyncDisposable resource)
    {
        await using (resource)
        {
            yield return Add(1, await Task.FromResult(2));
        }
    }
}
