// The input of library_test.c.
using System;
using System.Runtime.InteropServices;

[StructLayout(LayoutKind.Explicit)]
public struct Union
{
    [FieldOffset(0)] public object Any;
    [FieldOffset(0)] public string Text;
}

public class Guest
{
    public static int Length(string text) => text.Length;
    public static string Empty() => string.Empty;
    public static void Exit() => Environment.Exit(1);
    public static Action<int> ExitLater() => Environment.Exit;
    public static unsafe int Peek(int address) => *(int*)address;
    public static string Confuse(object any) => new Union { Any = any }.Text;
    public static T Pass<T>(T value) where T : class => value;
}
