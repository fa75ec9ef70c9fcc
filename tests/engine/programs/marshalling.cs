using System;
using System.Runtime.InteropServices;
using System.Text;

struct Vector { public float X, Y, Z; }

struct Record
{
    public bool IsSet;
    [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 4)] public string Tag;
    public string Name;
    [MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] public short[] Marks;
    public double Weight;
}

delegate int Visitor(string text, [MarshalAs(UnmanagedType.LPArray, SizeParamIndex = 2)] int[] items,
    int count, ref int total);
delegate int Comparer(ref int a, ref int b);
delegate Vector Scaler(Vector value, float factor);

static class Program
{
    const string Own = "marshalling";

    [DllImport(Own)] static extern Vector scale(Vector value, float factor);
    [DllImport(Own)] static extern double weigh(Record given);
    [DllImport(Own)] static extern void revise(ref Record given);
    [DllImport(Own + ".dll")] static extern string join(string[] words, int count);
    [DllImport(Own, CharSet = CharSet.Unicode)] static extern int wide_length(string text);
    [DllImport(Own)] static extern long add_all(sbyte a, ushort b, int c, long d, float e, double f, int g,
        int h, int i);
    [DllImport(Own, SetLastError = true)] static extern int fail_with(int code);
    [DllImport(Own)] static extern int call_back(Visitor visit);
    [DllImport(Own)] static extern Scaler find_scale();
    [DllImport("libc")] static extern void qsort(int[] items, IntPtr count, IntPtr size, Comparer compare);
    [DllImport("libc")] static extern int snprintf(StringBuilder text, IntPtr size, string format, __arglist);
    [DllImport("libm")] static extern float ldexpf(float value, int exponent);
    [DllImport("MSVCR80.dll")] static extern int _stricmp(string a, string b);
    [DllImport("msvcrt")] static extern int wcslen(IntPtr text);
    [DllImport("absent")] static extern void Nowhere();
    [DllImport(Own, EntryPoint = "fail_with")] static extern void Unsuitable(object value);

    static string Failure(Action work)
    {
        try { work(); return "none"; }
        catch (Exception error) { return error.GetType().Name; }
    }

    static void Main()
    {
        var vector = new Vector { X = 1, Y = 2, Z = 3 };
        Console.WriteLine(scale(vector, 2).Z + find_scale()(vector, 10).Y); // expect: 26

        var record = new Record { IsSet = true, Tag = "longer", Name = "né", Marks = new short[] { 1, 2, 30 },
            Weight = 0.5 };
        Console.WriteLine(weigh(record)); // expect: 36.5
        revise(ref record);
        Console.WriteLine($"{record.IsSet} {record.Tag} {record.Name} {record.Marks[0]}"); // expect: False new né 9
        Console.WriteLine(Marshal.SizeOf(typeof(Record))); // expect: 32
        Console.WriteLine((int)Marshal.OffsetOf(typeof(Record), "Marks") - IntPtr.Size); // expect: 8

        Console.WriteLine(join(new[] { "ab", "ç" }, 2) + wide_length("日本語")); // expect: abç3
        Console.WriteLine(add_all(-1, 65535, 2, 3, 4, 5, 6, 7, 8) + ldexpf(1, 3)); // expect: 65577
        Console.WriteLine(fail_with(13) * Marshal.GetLastWin32Error()); // expect: -13

        Console.WriteLine(call_back((string text, int[] items, int count, ref int total) =>
        {
            total += items[items.Length - 1];
            return text.Length;
        })); // expect: 110

        int[] numbers = { 3, 1, 2 };
        qsort(numbers, (IntPtr)3, (IntPtr)4, (ref int a, ref int b) => b - a);
        Console.WriteLine(string.Join(",", numbers)); // expect: 3,2,1

        // The exception waits until qsort has returned.
        Comparer thrower = (ref int a, ref int b) => throw new FormatException();
        Console.WriteLine(Failure(() => qsort(numbers, (IntPtr)3, (IntPtr)4, thrower))); // expect: FormatException

        IntPtr pointer = Marshal.GetFunctionPointerForDelegate(thrower);
        Console.WriteLine(Marshal.GetDelegateForFunctionPointer<Comparer>(pointer) == thrower);
        // expect: True

        var builder = new StringBuilder(32);
        snprintf(builder, (IntPtr)32, "%d %s %.1f", __arglist(7, "is", 7f));
        Console.WriteLine(builder); // expect: 7 is 7.0

        Console.WriteLine(_stricmp("Same", "sAME")); // expect: 0
        Console.WriteLine(Failure(() => wcslen(IntPtr.Zero))); // expect: EntryPointNotFoundException
        Console.WriteLine(Failure(Nowhere)); // expect: DllNotFoundException
        Console.WriteLine(Failure(() => Unsuitable(1))); // expect: MarshalDirectiveException
    }
}
