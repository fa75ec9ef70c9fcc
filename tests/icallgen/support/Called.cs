// What the tests of typed calls call.
using System;

namespace N
{
    public enum Mode : short { Off, On = -2 }
    public struct Vec { public float x, y, z; public float Grow(float by) { x *= by; return z; } }
    public struct Flags { public bool on; public char mark; public object held; }
    public interface IShape { int Sides(); }
    public struct Triangle : IShape { public int sides; public int Sides() { return sides; } }

    public class Actor
    {
        int health;
        public Actor(int start) { health = start; }
        public int Health { get { return health; } }
        public virtual Vec Act(int by) { return new Vec { x = by }; }
    }

    public class Hero : Actor
    {
        public Hero() : base(1) { }
        public override Vec Act(int by) { return new Vec { x = by * 2 }; }
    }

    public static unsafe class Rules
    {
        static readonly int seed;
        static Rules() { seed = 40; }
        public static int Add(int a, int b) { return seed + a + b; }
        public static double Add(sbyte a, ulong b, float c, double d, char e, bool f) { return a + (double)b + c + d + e + (f ? 1 : 0); }
        public static Flags Flip(Flags flags, Mode mode) { flags.on = !flags.on; flags.mark += (char)-(int)mode; return flags; }
        public static int* Name(out string name, ref Vec v, int* p) { name = "four"; v.y = 5; return p + 1; }
        public static int Length(string text) { return text.Length; }
        public static Actor MakeHero() { return new Hero(); }
        public static IShape MakeShape() { return new Triangle { sides = 3 }; }
        public static Vec Fail() { throw new InvalidOperationException("failed"); }
        public static T Same<T>(T value) { Func<T> get = () => value; return get(); }
    }
}
