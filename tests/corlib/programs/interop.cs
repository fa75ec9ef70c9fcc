// Handles, native memory and structures.
using System;
using System.Runtime.InteropServices;

static class Program
{
    static void Main()
    {
        IntPtr memory = Marshal.AllocHGlobal(64);
        Marshal.StructureToPtr(new Pair { Flag = true, Text = "é" }, memory, false);
        Show(Marshal.SizeOf<Pair>() / IntPtr.Size, Marshal.ReadInt32(memory), Marshal.PtrToStructure<Pair>(memory).Text,
            Marshal.PtrToStringAnsi(Marshal.ReadIntPtr(memory, IntPtr.Size))); // expect: 2|1|é|é
        Marshal.DestroyStructure<Pair>(memory);
        Marshal.FreeHGlobal(memory);
        int[] numbers = { 4, 5 };
        GCHandle pinned = GCHandle.Alloc(numbers, GCHandleType.Pinned);
        var weak = new WeakReference(numbers);
        GC.Collect();
        Show(Marshal.ReadInt32(pinned.AddrOfPinnedObject(), 4), weak.Target == numbers,
            GCHandle.FromIntPtr(GCHandle.ToIntPtr(pinned)) == pinned); // expect: 5|True|True
        pinned.Free();
        Fails(() => pinned.Free()); // expect: InvalidOperationException
        Fails(() => GCHandle.Alloc(new object[1], GCHandleType.Pinned)); // expect: ArgumentException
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
            Show(failure.GetType().Name);
        }
    }

    struct Pair
    {
        public bool Flag;
        public string Text;
    }
}
