// Reflection that is reached through a delegate, from an initialiser, or about a method with no body.
// compiler: roslyn
using System;
using System.Reflection;
using System.Runtime.CompilerServices;

static class Program
{
    static void Main()
    {
        Func<string, Type> find = Type.GetType;
        Func<Assembly> executing = Assembly.GetExecutingAssembly;
        Show(() => find("Settings")?.Name + " " + (executing() == typeof(Program).Assembly)); // expect: Settings True
        Show(() => typeof(Type).GetMethod("GetType", new[] { typeof(string) }).Invoke(null, new[] { "Int32" }) == null); // expect: True
        Show(() => typeof(Settings).GetField("Limit").GetValue(null)); // expect: 4
        Show(() => { typeof(Settings).GetField("Limit").SetValue(null, 5); return 0; }); // expect: FieldAccessException
        Show(() => Target(typeof(Partial)).DeclaringType); // expect: Partial
        Show(() => { new Fussy[1].Initialize(); return 0; }); // expect: FormatException
        Show(() => { new DayOfWeek[1].SetValue(1, 0); return 0; }); // expect: InvalidCastException
        Show(() => { var days = new DayOfWeek[1]; Array.Copy(new[] { 1 }, days, 1); return days[0]; }); // expect: Monday
        Show(() => { Array.Copy(new int[1], new int?[1], 1); return 0; }); // expect: ArrayTypeMismatchException
        Show(() => { Array.Copy(new int?[1], new int[1], 1); return 0; }); // expect: ArrayTypeMismatchException
        Show(() => DateTime.FromOADate(1e30)); // expect: ArgumentException
        var table = new ConditionalWeakTable<string, string>();
        table.Add("key", "value");
        Show(() => table.GetValue("key", null)); // expect: ArgumentNullException
    }

    static MethodInfo Target(Type type) => type.GetInterfaceMap(typeof(IShape)).TargetMethods[0];

    static void Show(Func<object> compute)
    {
        try { Console.WriteLine(compute()); }
        catch (Exception failure) { Console.WriteLine(failure.GetType().Name); }
    }
}

static class Settings
{
    public static readonly int Limit;

    static Settings() => typeof(Settings).GetField("Limit").SetValue(null, 4);
}

struct Fussy
{
    public Fussy() => throw new FormatException();
}

interface IShape { int Sides() => 0; }
abstract class Partial : IShape { public abstract int Sides(); }
