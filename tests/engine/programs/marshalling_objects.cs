// Objects, handles and wide text that come back from native code, and what cannot cross at all.
using System;
using System.Runtime.InteropServices;

[StructLayout(LayoutKind.Sequential)]
class Label
{
    public int Number;
    public string Text;
}

[StructLayout(LayoutKind.Sequential)]
class Base
{
    public int Kind;
}

[StructLayout(LayoutKind.Sequential)]
class Record : Base
{
    public Label Inner;
    public char Letter;
    [MarshalAs(UnmanagedType.U2)] public char WideLetter;
    [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 4)] public string Cut;
    [MarshalAs(UnmanagedType.ByValArray, SizeConst = 2)] public bool[] Flags;
}

class Handle : SafeHandle
{
    public Handle() : base(IntPtr.Zero, true) { }
    public override bool IsInvalid => handle == IntPtr.Zero;

    protected override bool ReleaseHandle()
    {
        Console.WriteLine("released " + handle);
        return true;
    }
}

[UnmanagedFunctionPointer(CallingConvention.Cdecl, CharSet = CharSet.Unicode)]
delegate void Question(string text, Label label, out bool truth);

static class Program
{
    const string Library = "marshalling_objects";

    [DllImport(Library, CharSet = CharSet.Unicode)] static extern string wide_copy(string text, int length);
    [DllImport(Library)] static extern int change_record([In, Out] Record subject);
    [DllImport(Library)] static extern Label new_label();
    [DllImport(Library)] static extern Handle same_handle(HandleRef handle);
    [DllImport(Library)] static extern IntPtr same_handle(Handle handle);
    [DllImport(Library)] static extern void give_handle(out Handle handle);
    [DllImport(Library)] static extern int ask_for_truth(Question callback);
    [DllImport(Library)] static extern int[] same_handle(int unknownLength);
    [DllImport(Library)] static extern void same_handle([MarshalAs(UnmanagedType.I4)] string text);
    [DllImport(Library)] static extern void same_handle(int[][] jagged);

    static void Refused(Action call)
    {
        try { call(); }
        catch (Exception error) { Console.WriteLine(error.GetType().Name); }
    }

    static void Main()
    {
        Console.WriteLine(wide_copy("naïve", 4)); // expect: naïv

        var record = new Record
        {
            Kind = 100, Inner = new Label { Number = 20, Text = "name" }, Letter = 'A', WideLetter = 'é',
            Cut = "abcdef", Flags = new[] { false, true },
        };
        Console.WriteLine(change_record(record)); // expect: 128
        Console.WriteLine($"{record.Inner.Number} {record.Inner.Text} {record.Letter} {record.WideLetter}");
        // expect: 65 Name z ê
        Console.WriteLine($"{record.Cut} {record.Flags[0]} {record.Flags[1]}"); // expect: abc True True

        Label label = new_label();
        Console.WriteLine(label.Number + " " + label.Text); // expect: 7 seven

        same_handle(new HandleRef(label, (IntPtr)33)).Dispose(); // expect: released 33
        give_handle(out Handle given);
        given.Dispose(); // expect: released 44

        Console.WriteLine(ask_for_truth((string text, Label asked, out bool truth) =>
            truth = text == "wide" && asked.Number == 3 && asked.Text == "three")); // expect: 1

        record.Flags = new bool[1];
        Refused(() => change_record(record)); // expect: ArgumentException
        Refused(() => same_handle((Handle)null)); // expect: ArgumentNullException
        Refused(() => same_handle(1)); // expect: MarshalDirectiveException
        Refused(() => same_handle("text")); // expect: MarshalDirectiveException
        Refused(() => same_handle(new int[0][])); // expect: MarshalDirectiveException
    }
}
