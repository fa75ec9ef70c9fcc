// Reflection over what metadata does not spell out: nullables, arrays, pseudo-attributes and inherited members.
// compiler: roslyn
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

static unsafe class Program
{
    const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

    static void Main()
    {
        Nullables();
        Arrays();
        Inherited();
        Pseudo();
        Values();
        Callers();
    }

    static void Nullables()
    {
        Type type = typeof(long?);
        MethodInfo orElse = type.GetMethod("GetValueOrDefault", [typeof(long)]);
        Show(type.GetProperty("HasValue").GetValue(256L), type.GetProperty("Value").GetValue(-1L),
            orElse.Invoke(512L, [7L]), type.GetMethod("ToString").Invoke(3L, null)); // expect: True|-1|512|3
        Show(RuntimeHelpers.GetUninitializedObject(type).GetType(), Activator.CreateInstance(type) == null,
            Activator.CreateInstance(type, 4L)); // expect: System.Int64|True|4
        Fails(() => (DayOfWeek?)(object)2); // expect: InvalidCastException
        Fails(() => (int?)(object)DayOfWeek.Friday); // expect: InvalidCastException
        Fails(() => (uint?)(object)2); // expect: InvalidCastException
        Show((DayOfWeek)(object)2, (DayOfWeek?)(object)DayOfWeek.Friday); // expect: Tuesday|Friday
    }

    static void Arrays()
    {
        int[] numbers = [5, 6, 7];
        Show(typeof(ICollection<int>).GetProperty("Count").GetValue(numbers),
            typeof(IReadOnlyList<object>).GetProperty("Item").GetValue(new[] { "a", "b" }, [1])); // expect: 3|b
        Show(typeof(IList<int>).GetMethod("IndexOf").CreateDelegate<Func<int, int>>(numbers)(7),
            typeof(IList<int>).GetMethod("IndexOf").CreateDelegate<Func<IList<int>, int, int>>()(numbers, 6));
        // expect: 2|1
        Type grid = typeof(string[,]);
        Show(string.Join(",", grid.GetMethods(Any | BindingFlags.DeclaredOnly).Select(m => m.Name).Order()),
            string.Join(",", grid.GetConstructors().Select(c => c.GetParameters().Length)),
            typeof(int[][]).GetConstructors().Length); // expect: Address,Get,Set|2,4|2
        var made = (string[,])grid.GetConstructor([typeof(int), typeof(int)]).Invoke([2, 3]);
        grid.GetMethod("Set").Invoke(made, [1, 2, "x"]);
        Show(made[1, 2], grid.GetMethod("Get").Invoke(made, [1, 2]), grid.GetMethod("Get").GetCustomAttributes(false).Length,
            ((int[][])Activator.CreateInstance(typeof(int[][]), 2, 5))[1].Length,
            ((Array)Activator.CreateInstance(grid, 1, 2, 3, 4)).GetUpperBound(1)); // expect: x|x|0|5|6
    }

    static void Inherited()
    {
        MethodInfo near = typeof(Heir).GetMethod("Name");
        MethodInfo far = typeof(Ancestor).GetMethod("Name");
        Show(near.ReflectedType, near.DeclaringType, near == far, near == typeof(Heir).GetMethod("Name"),
            near.MethodHandle == far.MethodHandle); // expect: Heir|Ancestor|False|True|True
        PropertyInfo age = typeof(Heir).GetProperty("Age");
        Show(age.ReflectedType, age.GetMethod.ReflectedType, age.CanWrite, typeof(Ancestor).GetProperty("Age").CanWrite,
            typeof(Heir).GetField("Field").ReflectedType, typeof(Heir).GetEvent("Changed").AddMethod.ReflectedType,
            typeof(Heir).GetMethod("Echo").MakeGenericMethod(typeof(int)).ReflectedType);
        // expect: Heir|Heir|False|True|Heir|Heir|Heir
        var name = (Func<string>)Activator.CreateInstance(typeof(Func<string>), new Heir(),
            far.MethodHandle.GetFunctionPointer());
        Show(name(), ((delegate* unmanaged<int, int>)typeof(Program).GetMethod("Twice", Any).MethodHandle
            .GetFunctionPointer())(21)); // expect: ancestor|42
    }

    static void Pseudo()
    {
        Show(Names(typeof(Record)), Names(typeof(Record).GetField("Cache")), Names(typeof(Overlay).GetField("High")),
            Names(typeof(Heir))); // expect: Serializable|NonSerialized|FieldOffset|
        Show(typeof(Record).GetField("Cache").IsDefined(typeof(NonSerializedAttribute)),
            typeof(Overlay).GetField("High").GetCustomAttribute<FieldOffsetAttribute>().Value,
            typeof(Record).GetField("Tag").GetCustomAttribute<MarshalAsAttribute>().SizeConst); // expect: True|4|300
        MethodInfo import = typeof(Program).GetMethod("Imported", Any);
        DllImportAttribute dll = import.GetCustomAttribute<DllImportAttribute>();
        Show(Names(import), dll.Value, dll.EntryPoint, dll.CharSet, dll.SetLastError, dll.CallingConvention,
            dll.PreserveSig); // expect: DllImport,PreserveSig|lib|real|Unicode|True|Cdecl|True
        Show(string.Join(" ", import.GetParameters().Select(Names))); // expect: In,Out,MarshalAs Optional
        Show(import.GetParameters()[0].GetCustomAttributesData()[2]);
        // expect: [System.Runtime.InteropServices.MarshalAsAttribute((System.Runtime.InteropServices.UnmanagedType)42, ArraySubType = 7, SizeParamIndex = 1, SizeConst = 0, IidParameterIndex = 0, SafeArraySubType = 0)]
        StructLayoutAttribute layout = typeof(Overlay).StructLayoutAttribute;
        Show(layout.Value, layout.Pack, layout.Size, layout.CharSet, typeof(Heir).StructLayoutAttribute.Value);
        // expect: Explicit|2|12|Ansi|Auto
    }

    static void Values()
    {
        Show(SameHash(Tiny.Low), SameHash(Short.Low), SameHash(Wide.Low), SameHash((DayOfWeek)(-1)),
            SameHash((Unsigned)200), SameHash((Tiny?)Tiny.Low)); // expect: True|True|True|True|True|True
        Fails(() => new Four().Equals(new Four())); // expect: NotSupportedException
        Fails(() => new Four().GetHashCode()); // expect: NotSupportedException
        Fails(() => new HoldsFour().Equals(new HoldsFour())); // expect: NotSupportedException
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Callers()
    {
        Show(Caller(), new Lazy<string>(Caller).Value == typeof(object).Assembly.GetName().Name,
            typeof(Program).GetMethod("Caller", Any).Invoke(null, null)); // expect: program|True|program
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static string Caller() => Assembly.GetCallingAssembly().GetName().Name;

    [DllImport("lib", EntryPoint = "real", CharSet = CharSet.Unicode, SetLastError = true,
        CallingConvention = CallingConvention.Cdecl)]
    static extern void Imported([In, Out, MarshalAs(UnmanagedType.LPArray, ArraySubType = UnmanagedType.I4,
        SizeParamIndex = 1)] int[] items, int count = 0);

    [UnmanagedCallersOnly]
    static int Twice(int value) => 2 * value;

    static bool SameHash<T>(T value) => EqualityComparer<T>.Default.GetHashCode(value) == value.GetHashCode();

    static string Names(ICustomAttributeProvider owner) =>
        string.Join(",", owner.GetCustomAttributes(true).Select(a => a.GetType().Name.Replace("Attribute", "")));

    static void Show(params object[] values) => Console.WriteLine(string.Join("|", values));

    static void Fails(Func<object> action)
    {
        try
        {
            Show("no exception", action());
        }
        catch (Exception failure)
        {
            Show(failure.GetType().Name);
        }
    }
}

enum Tiny : sbyte { Low = -3 }
enum Short : short { Low = -300 }
enum Wide : long { Low = -5000000000 }
enum Unsigned : byte { }

[InlineArray(4)]
struct Four { int _item; }

struct HoldsFour { public Four Items; }

[Serializable]
struct Record
{
    [NonSerialized] public int Cache;
    [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 300)] public string Tag;
}

[StructLayout(LayoutKind.Explicit, Pack = 2, Size = 12)]
struct Overlay { [FieldOffset(4)] public int High; }

[Serializable]
class Ancestor
{
    public int Field;
    public event Action Changed;
    public int Age { get; private set; }
    public string Name() => "ancestor";
    public T Echo<T>(T value) => value;
}

class Heir : Ancestor { }
