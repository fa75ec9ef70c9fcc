// Whose memory crosses the boundary, and how much of it. .NET 10 prints the same.
// compiler: roslyn
using System;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text;

static unsafe class Program
{
    const string Library = "marshalling_ownership";

    [DllImport(Library)] [return: MarshalAs(UnmanagedType.LPStruct)] static extern Guid constant_id();
    [DllImport(Library)] static extern StringBuilder new_text();
    [DllImport(Library)] static extern void double_text(ref StringBuilder text);
    [DllImport(Library, CharSet = CharSet.Unicode)] static extern char* same_word(string text);
    [DllImport(Library, EntryPoint = "same_word", CharSet = CharSet.Unicode)] static extern void Fill([Out] string text);
    [DllImport(Library)] static extern long same_word(int? number);
    [DllImport(Library)] static extern long same_word(Span<int> numbers);
    [DllImport(Library)] static extern CLong same_word(CLong number);
    [DllImport(Library)] static extern CULong same_word(CULong number);
    [DllImport(Library)] static extern Unmakeable same_word(IntPtr handle);
    [DllImport(Library)] static extern long same_word(Unmakeable[] handles);
    [DllImport(Library)] static extern void call_with_one(Taker callback);
    [DllImport(Library)] static extern NFloat halve(NFloat value);
    [DllImport(Library, EntryPoint = "same_word", PreserveSig = false)] static extern void Fail(uint status);
    [DllImport(Library)] static extern int bump_added([In, Out] Base value);
    [DllImport("an alias", EntryPoint = "halve")] static extern double ThroughResolver(double value);

    [DllImport(Library)]
    static extern void give_negative_length([MarshalAs(UnmanagedType.LPArray, SizeParamIndex = 1)] out int[] items, out sbyte count);

    delegate void Reader([In, Out, MarshalAs(UnmanagedType.LPWStr)] string text);
    delegate void Taker(Unmakeable handle);
    delegate double Halver(double value);

    static void Main()
    {
        Show(() => constant_id()); // expect: 00001234-0000-0000-0000-000000000000
        Show(() => new_text().Length); // expect: 4
        var builder = new StringBuilder("ab");
        double_text(ref builder);
        Show(() => builder); // expect: abab
        string text = new string('a', 3);
        Show(() => { fixed (char* start = text) return same_word(text) == start && start[3] == 0; }); // expect: True
        Show(() => same_word((string)null) == null); // expect: True
        Show(() => { Fill(text); return 0; }); // expect: MarshalDirectiveException
        Show(() => Marshal.GetFunctionPointerForDelegate<Reader>(_ => { }) != IntPtr.Zero); // expect: True
        Show(() => same_word((int?)3)); // expect: MarshalDirectiveException
        Show(() => same_word(new Span<int>(new int[1]))); // expect: MarshalDirectiveException
        Show(() => same_word(new Unmakeable[0])); // expect: MarshalDirectiveException
        Show(() => { call_with_one(_ => { }); return 0; }); // expect: MarshalDirectiveException
        Show(() => same_word((IntPtr)1)); // expect: MissingMethodException
        Show(() => { give_negative_length(out int[] items, out _); return items.Length; }); // expect: OverflowException
        var derived = new Derived { Added = 77 };
        Show(() => bump_added(derived) + " " + derived.Added); // expect: 77 78
        Show(() => same_word(new CLong(-4)) + " " + same_word(new CULong(4)) + " " + halve(3)); // expect: -4 4 1.5
        Show(() => { Fail(0x80070020); return 0; }); // expect: FileLoadException
        Show(() => Marshal.GetExceptionForHR(unchecked((int)0x8007007E)).HResult.ToString("X")); // expect: 8007007E

        Assembly own = typeof(Program).Assembly;
        IntPtr library = NativeLibrary.Load(Library, own, null);
        Halver halver = Marshal.GetDelegateForFunctionPointer<Halver>(NativeLibrary.GetExport(library, "halve"));
        Show(() => halver(5) + " " + (halver.Target == null)); // expect: 2.5 True
        Show(() => NativeLibrary.GetExport(library, "absent")); // expect: EntryPointNotFoundException
        Show(() => NativeLibrary.Load("absent")); // expect: DllNotFoundException
        Show(() => NativeLibrary.TryLoad("absent", own, DllImportSearchPath.System32, out _)); // expect: False
        NativeLibrary.SetDllImportResolver(own, (name, _, _) => name == "an alias" ? library : IntPtr.Zero);
        Show(() => ThroughResolver(7)); // expect: 3.5
        NativeLibrary.Free(NativeLibrary.Load("./lib" + Library + ".so"));
        Show(() => halver(9)); // expect: 4.5
    }

    static void Show(Func<object> compute)
    {
        try { Console.WriteLine(compute()); }
        catch (Exception failure) { Console.WriteLine(failure.GetType().Name); }
    }

    [StructLayout(LayoutKind.Sequential)] class Base { public long First; public bool Flag; public int Padding; }
    [StructLayout(LayoutKind.Sequential)] class Derived : Base { public int Added; }

    class Unmakeable : CriticalHandle
    {
        public Unmakeable(IntPtr invalid) : base(invalid) { }
        public override bool IsInvalid => false;
        protected override bool ReleaseHandle() => true;
    }
}
