// What Roslyn writes for safe C# is verifiable, where it goes beyond the standard too.
using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;

[InlineArray(4)]
struct Four<T> { T first; }

readonly record struct Point(int X, int Y) { public int Sum => X + Y; }
record Named(string Name) { public int Age { get; init; } }
record Pet(string Name) : Named(Name);
class Counter(int count) { public Func<int> Next = () => count++; public int Count => count; }

struct Cell
{
    int value;
    [UnscopedRef] public ref int Value => ref value;
    public readonly int Read() => value;
}

interface ISource { int Next(); static virtual int Seed => 1; int Twice() => Next() * 2; }
interface IReset { void Reset(ReadOnlySpan<char> text); }

ref struct Reader(ReadOnlySpan<char> text, ref int count) : IReset
{
    ReadOnlySpan<char> rest = text;
    readonly ref int count = ref count;

    public readonly bool StartsWith(ReadOnlySpan<char> other) => rest.StartsWith(other);
    public void Reset(ReadOnlySpan<char> text) => rest = text;
    public void Skip(scoped ReadOnlySpan<char> other) => rest = rest[other.Length..];

    public bool TryRead(out ReadOnlySpan<char> word)
    {
        word = rest[..1];
        rest = rest[1..];
        return ++count < 9;
    }
}

class Animal { public virtual Animal Copy() => this; }
class Dog : Animal, ISource { public override Dog Copy() => this; public int Next() => 1; }

static class Modern
{
    static readonly Point origin = new(1, 2);
    static ReadOnlySpan<byte> Text => "text"u8;
    static ReadOnlySpan<int> Primes => [2, 3, 5];

    static int Sum(params ReadOnlySpan<int> items) { int sum = 0; foreach (int i in items) sum += i; return sum; }
    static int Length(in Point point) => point.Sum;
    static int Peek(ref readonly Cell cell) => cell.Read();
    static int Seed<T>() where T : ISource => T.Seed;
    static ref readonly string First(string[] items) { ref readonly string first = ref items[0]; return ref first; }
    static ref int Larger(ref int a, ref int b) => ref a > b ? ref a : ref b;
    static ref int Inside(Cell[] cells) => ref cells[0].Value;
    static Span<int> Over(ref Four<int> four) => four;
    static int Read(in Four<int> four, int i) => four[0] + four[3] + four[i];
    static bool IsNull<T>(T value) where T : allows ref struct => value == null;
    static void Reset<T>(ref T target, ReadOnlySpan<char> text) where T : IReset, allows ref struct =>
        target.Reset(text);
    static int Twice(this string text) => text.Length * 2;

    static ReadOnlySpan<char> Word(ref Reader reader, char local)
    {
        ReadOnlySpan<char> one = new(in local);
        if (reader.StartsWith(one))
        {
            reader.Skip(one);
        }
        return reader.TryRead(out ReadOnlySpan<char> word) ? word : default;
    }

    static string Everything(int a, string b, object c, Dictionary<string, int> map)
    {
        Four<string> names = default;
        names[1] = b;
        Span<int> items = [a, a + 1, Sum(a, 2), Length(in origin), origin.Sum];
        int[] list = [a, .. items];
        int[,] grid = { { 1, 2 }, { 3, 4 } };
        Func<int> bound = b.Twice;
        Func<ReadOnlySpan<char>, int> length = text => text.Length;
        Reader reader = new(b, ref a);
        Reset(ref reader, b + 'c');
        lock (map)
        {
            (grid[0, 0], a) = (a, bound());
        }
        foreach (var (key, value) in map)
        {
            b += key + value;
        }
        try
        {
            return c switch
            {
                Point { X: > 0 } point => $"{point with { Y = 2 }} {items[0],4:x} {b.AsSpan(1)}",
                int[] and [1, .., var last] => string.Join(",", last, b, a),
                Pet pet => (pet with { Age = 3 }).Name,
                _ => (c as int?)?.ToString() ?? string.Format("{0}{1}{2}{3}", a, b, c, list),
            };
        }
        catch (Exception e) when (items.Length > e.HResult)
        {
            return names[1];
        }
    }
}
