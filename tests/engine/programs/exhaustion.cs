// options: --max-heap=32M
// exit: 1
// expect-error: Unhandled exception. System.StackOverflowException: The stack is full
// expect-error: at Program.Recurse(Int32 depth)
using System;
using System.Collections.Generic;

static class Program
{
    static int Recurse(int depth) => depth < 0 ? 0 : Recurse(depth + 1) + Recurse(depth + 2);

    static void Fill()
    {
        for (var blocks = new List<byte[]>();;)
            blocks.Add(new byte[100000]);
    }

    static void Main()
    {
        try { Fill(); }
        catch (OutOfMemoryException error) { Console.WriteLine(error.Message); } // expect: The managed heap is full.
        GC.Collect();
        Recurse(0);
    }
}
