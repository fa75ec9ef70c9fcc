using System.Runtime.CompilerServices;

namespace System.Reflection
{
    internal static unsafe class NativeModule
    {
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern IntPtr At(int index);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern IntPtr Entry();

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern IntPtr AssemblyOf(IntPtr module);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern string Path(IntPtr module);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int EntryToken(IntPtr module);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern IntPtr Find(IntPtr requester, string name);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern IntPtr LoadFile(string path);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern IntPtr LoadBytes(byte[] content);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern IntPtr FindType(IntPtr module, string space, string name);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern byte[] Resource(IntPtr module, int token);
    }
}
