using System.IO;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text;

namespace System.Runtime.InteropServices
{
    /// <summary>Native memory of every kind comes from malloc, and ANSI text is UTF-8.</summary>
    public static unsafe class Marshal
    {
        public static readonly int SystemDefaultCharSize = 2;

        public static IntPtr AllocHGlobal(int cb) => AllocHGlobal((IntPtr)cb);
        public static IntPtr AllocHGlobal(IntPtr cb) => ReAllocHGlobal(IntPtr.Zero, cb);

        public static IntPtr ReAllocHGlobal(IntPtr pv, IntPtr cb) =>
            (IntPtr)NativeMemory.Realloc((void*)pv, (UIntPtr)(void*)cb);

        public static void FreeHGlobal(IntPtr hglobal) => NativeMemory.Free((void*)hglobal);
        public static IntPtr AllocCoTaskMem(int cb) => AllocHGlobal(cb);
        public static IntPtr ReAllocCoTaskMem(IntPtr pv, int cb) => ReAllocHGlobal(pv, (IntPtr)cb);
        public static void FreeCoTaskMem(IntPtr ptr) => FreeHGlobal(ptr);
        public static int GetLastWin32Error() => *LastError();
        public static int GetLastPInvokeError() => *LastError();
        public static void SetLastPInvokeError(int error) => *LastError() = error;
        public static string GetPInvokeErrorMessage(int error) => NativeFile.Describe(error);
        public static int GetHRForException(Exception e) => e?.HResult ?? 0;

        public static Exception GetExceptionForHR(int errorCode) =>
            errorCode < 0 ? StatusCodes.ExceptionFor(errorCode) : null;

        public static Exception GetExceptionForHR(int errorCode, IntPtr errorInfo) => GetExceptionForHR(errorCode);
        public static void ThrowExceptionForHR(int errorCode, IntPtr errorInfo) => ThrowExceptionForHR(errorCode);

        public static void ThrowExceptionForHR(int errorCode)
        {
            if (errorCode < 0)
            {
                throw StatusCodes.ExceptionFor(errorCode);
            }
        }

        public static byte ReadByte(IntPtr ptr) => ReadByte(ptr, 0);
        public static byte ReadByte(IntPtr ptr, int ofs) => *(byte*)At(ptr, ofs);
        public static void WriteByte(IntPtr ptr, byte val) => WriteByte(ptr, 0, val);
        public static void WriteByte(IntPtr ptr, int ofs, byte val) => *(byte*)At(ptr, ofs) = val;
        public static short ReadInt16(IntPtr ptr) => ReadInt16(ptr, 0);
        public static short ReadInt16(IntPtr ptr, int ofs) => *(short*)At(ptr, ofs);
        public static void WriteInt16(IntPtr ptr, short val) => WriteInt16(ptr, 0, val);
        public static void WriteInt16(IntPtr ptr, int ofs, short val) => *(short*)At(ptr, ofs) = val;
        public static int ReadInt32(IntPtr ptr) => ReadInt32(ptr, 0);
        public static int ReadInt32(IntPtr ptr, int ofs) => *(int*)At(ptr, ofs);
        public static void WriteInt32(IntPtr ptr, int val) => WriteInt32(ptr, 0, val);
        public static void WriteInt32(IntPtr ptr, int ofs, int val) => *(int*)At(ptr, ofs) = val;
        public static long ReadInt64(IntPtr ptr) => ReadInt64(ptr, 0);
        public static long ReadInt64(IntPtr ptr, int ofs) => *(long*)At(ptr, ofs);
        public static void WriteInt64(IntPtr ptr, long val) => WriteInt64(ptr, 0, val);
        public static void WriteInt64(IntPtr ptr, int ofs, long val) => *(long*)At(ptr, ofs) = val;
        public static IntPtr ReadIntPtr(IntPtr ptr) => ReadIntPtr(ptr, 0);
        public static IntPtr ReadIntPtr(IntPtr ptr, int ofs) => *(IntPtr*)At(ptr, ofs);
        public static void WriteIntPtr(IntPtr ptr, IntPtr val) => WriteIntPtr(ptr, 0, val);
        public static void WriteIntPtr(IntPtr ptr, int ofs, IntPtr val) => *(IntPtr*)At(ptr, ofs) = val;

        public static void Copy(byte[] source, int startIndex, IntPtr destination, int length) =>
            Throw.NotNull(source, nameof(source)).AsSpan(startIndex, length).CopyTo(View<byte>(destination, length));

        public static void Copy(IntPtr source, byte[] destination, int startIndex, int length) => View<byte>(source,
            length).CopyTo(Throw.NotNull(destination, nameof(destination)).AsSpan(startIndex, length));

        public static void Copy(char[] source, int startIndex, IntPtr destination, int length) =>
            Throw.NotNull(source, nameof(source)).AsSpan(startIndex, length).CopyTo(View<char>(destination, length));

        public static void Copy(IntPtr source, char[] destination, int startIndex, int length) => View<char>(source,
            length).CopyTo(Throw.NotNull(destination, nameof(destination)).AsSpan(startIndex, length));

        public static void Copy(short[] source, int startIndex, IntPtr destination, int length) =>
            Throw.NotNull(source, nameof(source)).AsSpan(startIndex, length).CopyTo(View<short>(destination, length));

        public static void Copy(IntPtr source, short[] destination, int startIndex, int length) => View<short>(source,
            length).CopyTo(Throw.NotNull(destination, nameof(destination)).AsSpan(startIndex, length));

        public static void Copy(int[] source, int startIndex, IntPtr destination, int length) =>
            Throw.NotNull(source, nameof(source)).AsSpan(startIndex, length).CopyTo(View<int>(destination, length));

        public static void Copy(IntPtr source, int[] destination, int startIndex, int length) => View<int>(source,
            length).CopyTo(Throw.NotNull(destination, nameof(destination)).AsSpan(startIndex, length));

        public static void Copy(long[] source, int startIndex, IntPtr destination, int length) =>
            Throw.NotNull(source, nameof(source)).AsSpan(startIndex, length).CopyTo(View<long>(destination, length));

        public static void Copy(IntPtr source, long[] destination, int startIndex, int length) => View<long>(source,
            length).CopyTo(Throw.NotNull(destination, nameof(destination)).AsSpan(startIndex, length));

        public static void Copy(float[] source, int startIndex, IntPtr destination, int length) =>
            Throw.NotNull(source, nameof(source)).AsSpan(startIndex, length).CopyTo(View<float>(destination, length));

        public static void Copy(IntPtr source, float[] destination, int startIndex, int length) => View<float>(source,
            length).CopyTo(Throw.NotNull(destination, nameof(destination)).AsSpan(startIndex, length));

        public static void Copy(double[] source, int startIndex, IntPtr destination, int length) =>
            Throw.NotNull(source, nameof(source)).AsSpan(startIndex, length).CopyTo(View<double>(destination, length));

        public static void Copy(IntPtr source, double[] destination, int startIndex, int length) => View<double>(source,
            length).CopyTo(Throw.NotNull(destination, nameof(destination)).AsSpan(startIndex, length));

        public static void Copy(IntPtr[] source, int startIndex, IntPtr destination, int length) =>
            Throw.NotNull(source, nameof(source)).AsSpan(startIndex, length).CopyTo(View<IntPtr>(destination, length));

        public static void Copy(IntPtr source, IntPtr[] destination, int startIndex, int length) => View<IntPtr>(source,
            length).CopyTo(Throw.NotNull(destination, nameof(destination)).AsSpan(startIndex, length));

        public static string PtrToStringAnsi(IntPtr ptr) => string.FromUtf8((void*)ptr);
        public static string PtrToStringAnsi(IntPtr ptr, int len) => Encoding.UTF8.GetString(View<byte>(ptr, len));
        public static string PtrToStringAuto(IntPtr ptr) => string.FromUtf8((void*)ptr);
        public static string PtrToStringAuto(IntPtr ptr, int len) => Encoding.UTF8.GetString(View<byte>(ptr, len));
        public static string PtrToStringUTF8(IntPtr ptr) => string.FromUtf8((void*)ptr);
        public static string PtrToStringUTF8(IntPtr ptr, int len) => Encoding.UTF8.GetString(View<byte>(ptr, len));
        public static string PtrToStringUni(IntPtr ptr) => ptr == IntPtr.Zero ? null : new string((char*)ptr);
        public static string PtrToStringUni(IntPtr ptr, int len) => View<char>(ptr, len).ToString();
        public static IntPtr StringToHGlobalAnsi(string s) => Terminated(s, Encoding.UTF8);
        public static IntPtr StringToHGlobalAuto(string s) => Terminated(s, Encoding.UTF8);
        public static IntPtr StringToHGlobalUni(string s) => Terminated(s, Encoding.Unicode);
        public static IntPtr StringToCoTaskMemAnsi(string s) => Terminated(s, Encoding.UTF8);
        public static IntPtr StringToCoTaskMemUTF8(string s) => Terminated(s, Encoding.UTF8);
        public static IntPtr StringToCoTaskMemUni(string s) => Terminated(s, Encoding.Unicode);

        public static IntPtr StringToBSTR(string s) =>
            s == null ? IntPtr.Zero : NewCounted(MemoryMarshal.Cast<char, byte>(s.AsSpan()));

        public static string PtrToStringBSTR(IntPtr ptr) =>
            PtrToStringUni(ptr, ((int*)View<byte>(ptr, 0).Pointer)[-1] / sizeof(char));

        public static void FreeBSTR(IntPtr ptr) => FreeHGlobal(ptr == IntPtr.Zero ? ptr : ptr - IntPtr.Size);

        public static IntPtr UnsafeAddrOfPinnedArrayElement(Array arr, int index) =>
            (IntPtr)(Array.Elements(Throw.NotNull(arr, nameof(arr))) + (long)index * Array.ElementSize(arr));

        public static IntPtr UnsafeAddrOfPinnedArrayElement<T>(T[] arr, int index) =>
            UnsafeAddrOfPinnedArrayElement((Array)arr, index);

        public static int SizeOf(Type t) => NativeSize(Plain(t).Handle);
        public static int SizeOf(object structure) => SizeOf(Throw.NotNull(structure, nameof(structure)).GetType());
        public static int SizeOf<T>() => SizeOf(typeof(T));
        public static int SizeOf<T>(T structure) => SizeOf((object)structure);
        public static IntPtr OffsetOf<T>(string fieldName) => OffsetOf(typeof(T), fieldName);

        public static IntPtr OffsetOf(Type t, string fieldName) =>
            (IntPtr)NativeOffset((Throw.NotNull(t, nameof(t)).GetField(fieldName, BindingFlags.Instance |
            BindingFlags.Public | BindingFlags.NonPublic) ??
            throw new ArgumentException("There is no such instance field in '" + t + "'.",
            nameof(fieldName))).FieldHandle.Value);

        public static void StructureToPtr<T>(T structure, IntPtr ptr, bool fDeleteOld) =>
            StructureToPtr((object)structure, ptr, fDeleteOld);

        public static void StructureToPtr(object structure, IntPtr ptr, bool fDeleteOld)
        {
            if (fDeleteOld)
            {
                DestroyStructure(ptr, Throw.NotNull(structure, nameof(structure)).GetType());
            }
            ToNative(Throw.NotNull(structure, nameof(structure)), View<byte>(ptr, 0).Pointer);
        }

        public static T PtrToStructure<T>(IntPtr ptr) => (T)PtrToStructure(ptr, typeof(T));
        public static void PtrToStructure<T>(IntPtr ptr, T structure) => PtrToStructure(ptr, (object)structure);

        public static void PtrToStructure(IntPtr ptr, object structure) =>
            FromNative(View<byte>(ptr, 0).Pointer, Throw.NotNull(structure, nameof(structure)));

        public static object PtrToStructure(IntPtr ptr, Type structureType)
        {
            object structure = ptr == IntPtr.Zero ? null : Activator.CreateInstance(Plain(structureType), true);
            if (structure != null)
            {
                PtrToStructure(ptr, structure);
            }
            return structure;
        }

        public static void DestroyStructure<T>(IntPtr ptr) => DestroyStructure(ptr, typeof(T));

        public static void DestroyStructure(IntPtr ptr, Type structuretype) =>
            Destroy(Plain(structuretype).Handle, View<byte>(ptr, 0).Pointer);

        public static IntPtr GetFunctionPointerForDelegate(Delegate d) =>
            (IntPtr)PointerFor(Throw.NotNull(d, nameof(d)));

        public static IntPtr GetFunctionPointerForDelegate<TDelegate>(TDelegate d) =>
            GetFunctionPointerForDelegate((Delegate)(object)d);

        public static TDelegate GetDelegateForFunctionPointer<TDelegate>(IntPtr ptr) =>
            (TDelegate)(object)GetDelegateForFunctionPointer(ptr, typeof(TDelegate));

        public static Delegate GetDelegateForFunctionPointer(IntPtr ptr, Type t) =>
            Plain(t).BaseType == typeof(MulticastDelegate) ? DelegateFor(t.Handle, View<byte>(ptr, 0).Pointer)
            : throw new ArgumentException("The type is not a delegate type.", nameof(t));

        /// <summary>A BSTR's block starts one pointer's size before its text. The four bytes just before the text hold
        /// its size, and two zeros follow it.</summary>
        internal static IntPtr NewCounted(ReadOnlySpan<byte> text)
        {
            IntPtr start = AllocHGlobal((IntPtr)((long)IntPtr.Size + text.Length + sizeof(char))) + IntPtr.Size;
            ((int*)start)[-1] = text.Length;
            text.CopyTo(View<byte>(start, text.Length));
            WriteInt16(start, text.Length, 0);
            return start;
        }

        private static byte* At(IntPtr ptr, int offset) =>
            ptr != IntPtr.Zero ? (byte*)ptr + offset : throw new AccessViolationException();

        private static Span<T> View<T>(IntPtr ptr, int length) =>
            ptr != IntPtr.Zero ? new Span<T>((void*)ptr, length) : throw new ArgumentNullException(nameof(ptr));

        private static Type Plain(Type t) => !Throw.NotNull(t, nameof(t)).IsGenericType ? t
            : throw new ArgumentException("A generic type has no marshalled layout.", nameof(t));

        private static IntPtr Terminated(string text, Encoding encoding)
        {
            if (text == null)
            {
                return IntPtr.Zero;
            }
            byte[] bytes = encoding.GetBytes(text + "\0");
            IntPtr memory = AllocHGlobal(bytes.Length);
            Copy(bytes, 0, memory, bytes.Length);
            return memory;
        }

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern int* LastError();

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern int NativeSize(IntPtr type);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern int NativeOffset(IntPtr field);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern void ToNative(object structure, void* native);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern void FromNative(void* native, object structure);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern void Destroy(IntPtr type, void* native);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern void* PointerFor(object callback);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern Delegate DelegateFor(IntPtr type, void* function);
    }
}
