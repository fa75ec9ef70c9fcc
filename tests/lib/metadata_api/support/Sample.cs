// A little of everything that metadata can hold.
using System;
using System.Collections.Generic;
using System.Diagnostics.Tracing;
using System.Runtime.InteropServices;

[assembly: System.Reflection.AssemblyVersion("1.2.3.4")]
[assembly: System.Runtime.CompilerServices.TypeForwardedTo(typeof(System.Uri))]

namespace Game
{
    public class NoteAttribute : Attribute
    {
        public NoteAttribute(string text, EventKeywords keywords, int[] numbers) { }
        public object Extra { get; set; }
        public Type Kind;
    }

    [StructLayout(LayoutKind.Explicit, Pack = 2, Size = 16)]
    public struct Cell
    {
        [FieldOffset(4), MarshalAs(UnmanagedType.U1)] public bool Alive;
    }

    [Note("hi", EventKeywords.All, new[] { 7, -8 }, Extra = EventChannel.Debug, Kind = typeof(Cell))]
    public class Player : IDisposable
    {
        public class Bag<T> where T : IComparable { }

        public const int Lives = 3;
        public int Score { get; set; }
        public event Action Died;

        public void Jump(float height) { }
        public void Jump(float height, bool twice = true) { }
        public unsafe List<T>[,] Fill<T>(ref T item, int* count) { return null; }
        void IDisposable.Dispose() { }

        public string Greet()
        {
            try { Fill(ref name); }
            catch (FormatException) { return "é!"; }
            return name;
        }

        string name;
        unsafe void Fill(ref string item) { Fill<string>(ref item, null); }

        [DllImport("libc", EntryPoint = "getpid", CallingConvention = CallingConvention.Cdecl)]
        public static extern int Id();
    }
}
