using System;
using System.Collections.Generic;

interface IMaker<out T> { T Make(); }
interface ITaker<in T> { string Take(T value); }

class Animal
{
    public virtual string Sound => "...";
    public virtual string Pair<T>(T other) => "animal and " + typeof(T).Name;
}

class Dog : Animal, IMaker<Dog>, ITaker<Animal>
{
    public override string Sound => "woof";
    public override string Pair<T>(T other) => "dog, " + base.Pair(other);
    public Dog Make() => this;
    string ITaker<Animal>.Take(Animal value) => value.Sound;
}

class Puppy : Dog { public new virtual string Sound => "yip"; }
class Holder<T> { public static int Count; }
struct Named { public string Name; public override string ToString() => Name; }

static class Program
{
    static string Failure(Action work)
    {
        try { work(); return "none"; }
        catch (Exception error) { return error.GetType().Name; }
    }

    static int Depth<T>(int n) => n == 0 ? typeof(T).ToString().Split('[').Length : Depth<List<T>>(n - 1);
    static string Loud(this string text) => text + "!";

    static void Main()
    {
        Animal[] animals = { new Animal(), new Puppy() };
        Console.WriteLine(animals[1].Sound + ((Puppy)animals[1]).Sound); // expect: woofyip
        Console.WriteLine(animals[1].Pair(1.5)); // expect: dog, animal and Double
        Console.WriteLine(((IMaker<Animal>)animals[1]).Make().Sound); // expect: woof
        Console.WriteLine(((ITaker<Puppy>)animals[1]).Take(new Puppy())); // expect: woof
        Console.WriteLine(animals[0] is IMaker<object>); // expect: False
        Console.WriteLine(((IList<object>)animals).Count); // expect: 2
        Console.WriteLine(Failure(() => ((object[])animals)[0] = "text")); // expect: ArrayTypeMismatchException
        Console.WriteLine(Failure(() => ((Dog)animals[0]).Make())); // expect: InvalidCastException
        Console.WriteLine(Failure(() => animals[2].Pair(0))); // expect: IndexOutOfRangeException
        Console.WriteLine(Failure(() => default(Dog).Make())); // expect: NullReferenceException

        Holder<int>.Count = 1;
        Holder<string>.Count = 2;
        Console.WriteLine(Holder<int>.Count + Holder<object>.Count); // expect: 1
        Console.WriteLine(Depth<int>(20)); // expect: 21

        Func<string> chain = "first".Loud;
        Console.WriteLine(chain()); // expect: first!
        chain += new Named { Name = "last" }.ToString;
        Console.WriteLine(chain() + chain.GetInvocationList().Length); // expect: last2

        var grid = new int[2, 3];
        grid[1, 2] = 9;
        var shifted = (string[,])Array.CreateInstance(typeof(string), new[] { 1, 2 }, new[] { -5, 10 });
        shifted[-5, 11] = "in";
        Console.WriteLine(grid[1, 2] + shifted[-5, 11] + Failure(() => grid[0, 3]++));
        // expect: 9inIndexOutOfRangeException
    }
}
