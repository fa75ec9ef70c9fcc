// The rarer forms of P/Invoke.
// compiler: roslyn
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;

static class Program
{
    const string Library = "marshalling_forms";

    [DllImport(Library)] static extern void fill_padded(Padded value);
    [DllImport(Library, PreserveSig = false)] static extern int divide(int top, int bottom);
    [DllImport(Library, PreserveSig = false)] static extern void give_status(uint status);
    [DllImport(Library)] static extern DateTime next_day(DateTime date);

    [DllImport(Library)]
    static extern long add_cent([MarshalAs(UnmanagedType.Currency)] decimal amount);

    [DllImport(Library)] static extern int counted_size([MarshalAs(UnmanagedType.BStr)] string text);
    [DllImport(Library, EntryPoint = "counted_size")] static extern int Narrow([MarshalAs(UnmanagedType.AnsiBStr)] string text);
    [DllImport(Library)] static extern uint first_word([MarshalAs(UnmanagedType.LPStruct)] Guid id);
    [DllImport(Library)] static extern uint first_word([MarshalAs(UnmanagedType.AsAny)] object any);
    [DllImport(Library)] static extern uint first_word([In, Out] ArrayWithOffset part);
    [DllImport(Library)] static extern void replace_named(ref Named value);
    [DllImport(Library)] static extern void advance(ref Mixture value);
    [DllImport(Library)] static extern void overwrite([In, Out, MarshalAs(UnmanagedType.AsAny)] object any);
    [DllImport(Library)] static extern Token same(Token token);
    [DllImport(Library)] static extern int ask_for_text(Filler fill);
    [DllImport(Library)] static extern void same([MarshalAs(UnmanagedType.SafeArray)] int[] items);
    [DllImport(Library)] static extern void same(Unordered pair);

    [DllImport(Library)]
    static extern void make_squares([MarshalAs(UnmanagedType.LPArray, SizeParamIndex = 1)] out int[] items, out int count);

    [DllImport(Library, EntryPoint = "make_squares")]
    static extern void Remake([MarshalAs(UnmanagedType.LPArray, SizeConst = 3)] ref int[] items, out int count);

    [DllImport(Library)]
    [return: MarshalAs(UnmanagedType.CustomMarshaler, MarshalTypeRef = typeof(Logging), MarshalCookie = "out")]
    static extern string shout([MarshalAs(UnmanagedType.CustomMarshaler, MarshalType = "Logging")] string text);

    delegate void Filler(StringBuilder text);

    static void Main()
    {
        var padded = new Padded();
        fill_padded(padded);
        Show(padded.Wide, padded.Narrow); // expect: 1234|7
        var heir = new PaddedHeir { After = 9 };
        fill_padded(heir);
        Show(heir.Wide, heir.After, Marshal.OffsetOf<PaddedHeir>("After")); // expect: 1234|9|16

        Show(divide(17, 5)); // expect: 3
        Fails(() => divide(1, 0)); // expect: ArgumentException 80070057
        Fails(() => give_status(0x80004005)); // expect: COMException 80004005
        Fails(() => give_status(0x80004001)); // expect: NotImplementedException 80004001

        Show(next_day(new DateTime(2001, 2, 28)).ToString("s"), add_cent(1.5m)); // expect: 2001-03-01T06:00:00|15100
        Show(counted_size("a\0é"), Narrow("aé"), first_word(new Guid(77, 0, 0, new byte[8]))); // expect: 6|3|77
        Show(first_word("abc"), first_word(new[] { 5, 6 }), first_word(new ArrayWithOffset(new[] { 5, 6 }, 4)),
            first_word(new Named { Number = 8 })); // expect: 6513249|5|6|8
        var builder = new StringBuilder("abc");
        overwrite(builder);
        Show(builder, ask_for_text(text => text.Append("cde"))); // expect: Xbc|5

        var named = new Named { Number = 1, Name = "hi" };
        replace_named(ref named);
        make_squares(out int[] squares, out int count);
        int[] fewer = [1];
        Remake(ref fewer, out count);
        Show(named.Number, named.Name, string.Join(",", squares), string.Join(",", fewer)); // expect: 2|hi!|0,1,4,9|0,1,4

        var mixture = new Mixture { When = new DateTime(2000, 1, 1), Price = 1.25m };
        mixture.Flags[1] = true;
        advance(ref mixture);
        Show(mixture.Flags[0], mixture.Flags[2], mixture.When.Day, (double)mixture.Price); // expect: False|True|2|2.5

        Show(shout("hey"), Logging.Log.Trim()); // expect: hey!|send receive(out) free(out) free
        Show(same(new Token(5)).Value); // expect: 5
        Fails(() => same(new int[1])); // expect: MarshalDirectiveException 80131535
        Fails(() => same(new Unordered())); // expect: MarshalDirectiveException 80131535
    }

    static void Show(params object[] values) => Console.WriteLine(string.Join("|", values));

    static void Fails(Action action)
    {
        try
        {
            action();
            Show("no exception");
        }
        catch (Exception failure)
        {
            Show($"{failure.GetType().Name} {failure.HResult:X8}");
        }
    }
}

[StructLayout(LayoutKind.Sequential)] class Padded { public long Wide; public int Narrow; }
[StructLayout(LayoutKind.Sequential)] class PaddedHeir : Padded { public int After; }
[StructLayout(LayoutKind.Sequential)] class Named { public int Number; public string Name; }
[StructLayout(LayoutKind.Auto)] struct Unordered { public byte Small; public long Large; }
[InlineArray(3)] struct Flags { bool _item; }

struct Mixture
{
    public Flags Flags;
    public DateTime When;
    [MarshalAs(UnmanagedType.Currency)] public decimal Price;
}

class Token : CriticalHandle
{
    public Token() : this(0) { }
    public Token(nint value) : base(value) { }
    public nint Value => handle;
    public override bool IsInvalid => handle == 0;
    protected override bool ReleaseHandle() => true;
}

class Logging(string cookie) : ICustomMarshaler
{
    public static string Log;

    public static ICustomMarshaler GetInstance(string cookie) => new Logging(cookie == "" ? "" : $"({cookie})");
    public int GetNativeDataSize() => -1;
    public void CleanUpManagedData(object value) => Log += $"discard{cookie} ";

    public nint MarshalManagedToNative(object value)
    {
        Log += $"send{cookie} ";
        return Marshal.StringToHGlobalAnsi((string)value);
    }

    public object MarshalNativeToManaged(nint native)
    {
        Log += $"receive{cookie} ";
        return Marshal.PtrToStringAnsi(native);
    }

    public void CleanUpNativeData(nint native)
    {
        Log += $"free{cookie} ";
        Marshal.FreeHGlobal(native);
    }
}
