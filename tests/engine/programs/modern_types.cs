// compiler: roslyn
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

interface IShape<TSelf> where TSelf : IShape<TSelf>
{
    static abstract TSelf Unit { get; }
    static virtual string Kind => "shape";
    int Area { get; }
    string Describe() => TSelf.Kind + " of " + Area;
}

readonly record struct Square(int Side) : IShape<Square>
{
    public static Square Unit => new(1);
    public int Area => Side * Side;
}

[InlineArray(4)]
struct Four { int first; }

ref struct Alias(ref int target)
{
    public ref int Target = ref target;
}

class Base { public virtual Base Copy() => new(); }
class Derived : Base { public override Derived Copy() => new(); }

static unsafe class Program
{
    static string Unit<T>() where T : IShape<T> => T.Unit.Describe();
    static int Twice(int n) => n * 2;

    [UnmanagedCallersOnly]
    static double Half(double n) => n / 2;

    [ModuleInitializer]
    internal static void Start() => Console.WriteLine("start"); // expect: start

    static void Main()
    {
        Console.WriteLine(Unit<Square>()); // expect: shape of 1

        var four = new Four();
        new Alias(ref four[3]).Target = 6;
        Span<int> cells = four;
        Console.WriteLine(cells[^1] + cells.Length); // expect: 10
        Console.WriteLine(((Base)new Derived()).Copy()); // expect: Derived

        delegate*<int, int> managed = &Twice;
        delegate* unmanaged<double, double> native = &Half;
        Console.WriteLine(native(managed(21))); // expect: 21
    }
}
