using System.Diagnostics.CodeAnalysis;
using System.Numerics;
using System.Runtime.CompilerServices;

static class Language
{
    public static void Run()
    {
        Show(() => new Order(7, "tea", [1.5m, 2m]) { Note = " x " } with { Id = 8 });
        Show(() => (new Money(1, "EUR") + new Money(2.50m, "EUR"), default(Money), new Money(1, "a") == new Money()));
        Show(() => new Shape[] { new Circle(1), new Box(2, 2), new Box(1, 3) }.Select(shape => shape switch
        {
            Circle { Radius: > 0 and var radius } => $"{Math.PI * radius * radius:0.###}",
            Box(var width, var height) when width == height => "square",
            _ => shape.ToString(),
        }));
        Show(() => (((IGreeter)new Greeter()).Greet(), Make<Greeter>().Name, "a b c".WordCount, 4.IsEven()));
        Show(() => (Sum(1, 2, 3), Largest(["a", "b"]), Describe([1, 2, 3, 4]), Describe([])));
        Show(() => { Order order = null; order?.Tag = "never"; return nameof(List<>); });
        Show(() => $$"""{"a": {{1 + 1}}, "b": "{{Rights.Read | Rights.Write}}", "c": {{(Rights)64}}}""");
        Show(() =>
            (Enum.Parse<Rights>("read, write", true), Enum.GetValues<Rights>(), $"{Rights.Write:D}/{Rights.All,6}"));
        Show(() => (new { A = 1, B = "x" }, new { A = 1 }.Equals(new { A = 1 }), (1, "a", (2.5, 'c')), ^2, 1..^1));
        Show(() => (int.MaxValue + (long)1, -17 >>> 28, (nint)5 * 3, nuint.MaxValue, 1e21, 1f / 3, 100m / 3));
        Show(() => { var tokens = new Tokens("a,bb,c"); int n = 0; while (tokens.Next() is not "") n++; return n; });
        Show(() => { int[,] grid = { { 1, 2 }, { 3, 4 } }; return (grid.Cast<int>().Sum(), grid.GetLength(1)); });
        Show(() => { var log = new Log(); Write(log, $"a{1}b{2.5:F2}"); return log.Text; });
        Show(() => (HashCode.Combine(1, "a") == HashCode.Combine(1, "a"), new Lazy<int>(() => 4).Value));
        Show(() => { var r = new Random(42); return (r.Next(), r.Next(5, 9), r.NextDouble(), r.NextInt64(99)); });
        Show(() => { var r = new Random(42); return (r.NextSingle(), r.GetItems([1, 2, 3], 5), r.NextSingle()); });
        Show(() => { int[] deck = [1, 2, 3, 4, 5]; new Random(1).Shuffle(deck); return deck; });
        Show(() => (new Random(3).GetString("abc", 6), new Random(3).GetHexString(5).Length));
        Show(() => (int.Parse("123"u8), double.Parse("1.5"u8), long.TryParse("x"u8, out _), nint.Parse("-4"),
            nint.Max(1, 2)));
        Show(() =>
        {
            var bytes = new byte[9];
            3.5.TryFormat(bytes, out int n);
            255.TryFormat(bytes.AsSpan(n), out n, "x");
            return bytes;
        });
        Show(() =>
            (BitOperations.PopCount(255u), byte.PopCount(7), int.CopySign(3, -1), double.MaxNumber(double.NaN, 1)));
        Show(() =>
            (Math.Round(2.345, 2), Math.Round(2.5m, MidpointRounding.AwayFromZero), Math.DivRem(7, 2), 0.1 + 0.2));
        Show(() => { Func<ReadOnlySpan<char>, int> length = text => text.Length; return length("abc"); });
        Show(() => (BigInteger.Pow(2, 100), Enumerable.Range(1, 30).Aggregate(BigInteger.One, (all, n) => all * n)
            .ToString("N0"), $"{new BigInteger(255):X}"));
        Show(() =>
        {
            BigInteger x = BigInteger.Pow(7, 3000), y = BigInteger.Pow(11, 1500) - 1;
            return ((x * y + 5) / y == x, x * y % 1000003, BigInteger.Parse(x.ToString()) == x);
        });
        Show(() => (Complex.Sqrt(-4), new Complex(1, 2) * Complex.ImaginaryOne, Vector3.Normalize(new Vector3(0, 3, 4)),
            Vector2.One * 2));
        Failures();
        Tuples();
    }

    static void Tuples()
    {
        Show(() =>
        {
            var wide = (1, 2, 3, 4, 5, 6, 7, 8, "9");
            return (wide.ToString(), wide.Equals(wide), wide.CompareTo(wide with { Item8 = 9 }),
                wide.GetHashCode() == (wide with { }).GetHashCode());
        });
        Show(() => new object[] { ValueTuple.Create(1), (1, 2, 3), (1, 2, 3, 4), (1, 2, 3, 4, 5), (1, 2, 3, 4, 5, 6),
            (1, 2, 3, 4, 5, 6, 7), Tuple.Create(1), Tuple.Create(1, 2), (1, 2, 3).ToTuple(), (1, 2, 3, 4).ToTuple(),
            (1, 2, 3, 4, 5).ToTuple(), (1, 2, 3, 4, 5, 6).ToTuple(), (1, 2, 3, 4, 5, 6, 7).ToTuple(),
            Tuple.Create(1, 2, 3, 4, 5, 6, 7, 8) }.Select(tuple =>
            (tuple.ToString(), tuple.Equals(tuple), tuple.Equals(1), ((IComparable)tuple).CompareTo(tuple),
            new HashSet<object> { tuple, tuple }.Count,
            StructuralComparisons.StructuralEqualityComparer.Equals(tuple, tuple))));
        Show(() => (new[] { (1, 2, 3, 5), (1, 2, 3, 4) }.Min(),
            new[] { (1, 1, 1, 1, 1, 1, 2), (1, 1, 1, 1, 1, 1, 1) }.Min(), Tuple.Create(1, "a", 2.5).ToValueTuple()));
        Show(() =>
        {
            Action<int> log = null;
            var seen = new List<int>();
            log += seen.Add;
            log += n => seen.Add(-n);
            log += seen.Add;
            log -= seen.Add;
            log(1);
            return (seen, log.GetInvocationList().Length);
        });
        Show(() =>
        {
            var segment = new ArraySegment<int>([1, 2, 3, 4], 1, 2);
            segment[0] = 9;
            return (segment, segment.Slice(1).Offset, segment.ToArray(), segment.AsMemory()[1..].Span[0]);
        });
        Show(() =>
        {
            var failure = new InvalidOperationException("a", new IOException("b")) { Data = { ["k"] = 1 } };
            return (failure.ToString().Split('\n')[..2], failure.GetBaseException().Message, failure.Data.Count,
                failure.HResult);
        });
        Show(() =>
        {
            var lazy = new Lazy<int>(() => throw new IOException());
            try
            {
                _ = lazy.Value;
            }
            catch (IOException) { }
            return lazy.Value;
        });
        Show(() =>
        {
            int[] items = [.. Enumerable.Range(0, 40).Select(n => n * 7 % 5)], marks = [.. Enumerable.Range(0, 40)];
            Array.Sort(items, marks);
            return marks;
        });
    }

    static void Failures()
    {
        object boxed = "text";
        int zero = 0;
        Fails(() => _ = (int)boxed);
        Fails(() => _ = (List<int>)boxed);
        Fails(() => _ = 1 / zero);
        Fails(() => _ = checked(int.MaxValue + (zero + 1)));
        Fails(() => _ = zero switch { 1 => 1 });
        Fails(() => _ = new int[zero - 1]);
        Fails(() => _ = ((int?)null).Value);
        Fails(() => int.Parse("x"));
        Fails(() => int.Parse("99999999999"));
        Fails(() => int.Parse(null));
        Fails(() => Convert.ToInt32(1e10));
        Fails(() => Convert.ToByte(256.0));
        Fails(() => Convert.FromBase64String("*"));
        Fails(() => Enum.Parse<Rights>("Nope"));
        Fails(() => "abc".Substring(-1));
        Fails(() => "abc".Substring(2, 5));
        Fails(() => _ = "abc"[3]);
        Fails(() => _ = new[] { 1 }[zero..2]);
        Fails(() => string.Format("{1}", 0));
        Fails(() => _ = new List<int>()[0]);
        Fails(() => new List<int>(-1));
        Fails(() => new List<int>().RemoveAt(0));
        Fails(() => _ = new Dictionary<string, int>()["a"]);
        Fails(() => new Dictionary<string, int>().Add(null, 1));
        Fails(() => new Stack<int>().Pop());
        Fails(() => new int[0].Average());
        Fails(() => new[] { 1, 2 }.Single());
        Fails(() => new[] { 1 }.ElementAt(3));
        Fails(() => new[] { new object(), new object() }.OrderBy(item => item).ToList());
        Fails(() => new DateTime(2023, 2, 30));
        Fails(() => Guid.Parse("x"));
        Fails(() => _ = decimal.MaxValue + (zero + 1));
        Fails(() => ArgumentNullException.ThrowIfNull((string)null));
        Fails(() => ArgumentOutOfRangeException.ThrowIfNegative(zero - 1));
        Fails(() => ArgumentOutOfRangeException.ThrowIfGreaterThan(zero, -1));
        Fails(() => ArgumentException.ThrowIfNullOrWhiteSpace(" "));
        Fails(() => ObjectDisposedException.ThrowIf(true, boxed));
        Fails(() => _ = Broken.Value);
        Fails(() =>
            throw new AggregateException(new AggregateException(new TimeoutException()), new IOException()).Flatten());
    }

    static T Make<T>() where T : IMakeable<T> => T.Create();
    static int Sum(params ReadOnlySpan<int> values) { int sum = 0; foreach (int value in values) sum +=
        value; return sum; }
    static T Largest<T>(params IEnumerable<T> values) => values.Max();
    static string Describe(int[] values) => values is [var head, .. var tail] ? $"{head}+{tail.Length}" : "none";
    static void Write(Log log, [InterpolatedStringHandlerArgument(nameof(log))] LogHandler text) => log.Text += ".";
}

[Flags]
enum Rights { None = 0, Read = 1, Write = 2, All = 7 }

record Order(int Id, string Item, decimal[] Prices)
{
    public required string Note { get; init => field = value.Trim(); }
    [MaybeNull] public string Tag { get; set; }
}

readonly record struct Money(decimal Amount, string Currency)
{
    public static Money operator +(Money left, Money right) => left with { Amount = left.Amount + right.Amount };
}

abstract record Shape;
sealed record Circle(double Radius) : Shape;
sealed record Box(int Width, int Height) : Shape;

interface IGreeter
{
    string Name { get; }
    string Greet() => $"hello, {Name}";
}

interface IMakeable<T> where T : IMakeable<T>
{
    static abstract T Create();
}

class Greeter(string name = "you") : IGreeter, IMakeable<Greeter>
{
    public string Name => name;
    public static Greeter Create() => new("made");
}

static class Extensions
{
    extension(string text)
    {
        public int WordCount => text.Split(' ').Length;
    }

    public static bool IsEven(this int value) => int.IsEvenInteger(value);
}

static class Broken
{
    public static readonly int Value = int.Parse("x");
}

ref struct Tokens(ReadOnlySpan<char> text)
{
    ReadOnlySpan<char> _rest = text;

    public ReadOnlySpan<char> Next()
    {
        int end = _rest.IndexOf(',');
        ReadOnlySpan<char> token = end < 0 ? _rest : _rest[..end];
        _rest = end < 0 ? [] : _rest[(end + 1)..];
        return token;
    }
}

class Log
{
    public string Text = "";
}

[InterpolatedStringHandler]
readonly struct LogHandler(int literalLength, int formattedCount, Log log)
{
    public void AppendLiteral(string text) => log.Text += text;
    public void AppendFormatted<T>(T value, string format = null) where T : IFormattable =>
        log.Text += value.ToString(format, null);
}
