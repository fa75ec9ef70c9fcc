// A struct's this is not an object, so it cannot be locked.
// exit: 1
// expect-error: TypeLoadException: Counter::Add() is synchronised, but a struct has no monitor
using System.Runtime.CompilerServices;

struct Counter
{
    long count;

    [MethodImpl(MethodImplOptions.Synchronized)]
    public void Add() => count++;
}

static class Program
{
    static void Main() => new Counter().Add();
}
