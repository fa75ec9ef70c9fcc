// What embedding_test.c loads.
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Test
{
    public struct Point { public float X, Y; public int Tag; }

    public class Shape
    {
        public string Name;
        public Shape(string name) { Name = name; }
        public virtual int Sides() => 0;
    }

    public class Square : Shape
    {
        public Square() : base("square") { }
        public override int Sides() => 4;
        ~Square() { Script.Count++; }
    }

    public static class Script
    {
        public static int Count = 5;
        [ThreadStatic] static object perThread;
        static readonly List<object> hoard = new List<object>();

        public class Nested { }

        [MethodImpl(MethodImplOptions.InternalCall)]
        static extern int Measure(string text);

        public static int Add(int a, int b) => a + b;
        public static double Add(double a, double b) => a + b;
        public static Point Move(Point from, float by) => new Point { X = from.X + by, Y = from.Y + by,
            Tag = -from.Tag };
        public static string Total(int[] items) => "total " + (items[0] + items[1]);
        public static void Fail(string why) => throw new FormatException(why);

        public static int AskHost(string text)
        {
            try { return Measure(text); }
            catch (InvalidOperationException error) { return -error.Message.Length; }
        }

        public static void Spin()
        {
            for (;;)
            {
                try { for (;;) Interlocked.Increment(ref Count); }
                catch { }
            }
        }

        public static int Hoard()
        {
            for (int i = 0; i < 100000; i++)
                perThread = new byte[400];
            try { for (;;) hoard.Add(new byte[100000]); }
            catch (OutOfMemoryException) { return hoard.Count; }
        }

        [StructLayout(LayoutKind.Sequential, Size = 4000000)]
        struct Large { public object First; }

        static class Holder<T> { public static Large Value; }

        [MethodImpl(MethodImplOptions.NoInlining)]
        static int FillStatics<T>(int left)
        {
            Holder<T>.Value.First = hoard;
            return left == 0 ? 0 : FillStatics<List<T>>(left - 1);
        }

        public static void HoardStatics() => FillStatics<int>(10);

        public static int Work()
        {
            perThread = new Square();
            Monitor.Enter(perThread);
            return new Dictionary<string, int> { ["a" + Count++] = 1 }.Count + Count;
        }

        public static void FailElsewhere()
        {
            new Thread(() => Fail("on another thread")).Start();
        }
    }
}
