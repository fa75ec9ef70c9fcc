using System.Runtime.CompilerServices;

namespace System.Reflection
{
    /// <summary>The engine's types, by handle. A method that takes an index returns zero past the end.</summary>
    internal static unsafe class NativeType
    {
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void Describe(IntPtr type, out TypeFacts facts);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern RuntimeType ObjectOf(IntPtr type);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern IntPtr Simple(Element kind);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern IntPtr Base(IntPtr type);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern IntPtr Enclosing(IntPtr type);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern IntPtr ArgumentAt(IntPtr type, int index);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern IntPtr InterfaceAt(IntPtr type, int index);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern IntPtr FieldAt(IntPtr type, int index);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern IntPtr MethodAt(IntPtr type, int index);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern IntPtr Underlying(IntPtr type);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int Size(IntPtr type);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern bool IsByRefLike(IntPtr type);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern bool IsAssignable(IntPtr source, IntPtr target);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern IntPtr Wrap(Element kind, IntPtr element, int rank);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern IntPtr Instantiate(IntPtr definition, IntPtr[] arguments);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern IntPtr Substitute(IntPtr type, IntPtr[] typeArguments, IntPtr[] methodArguments);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern object Allocate(IntPtr type);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void Initialise(IntPtr type);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern bool IsBeingInitialised(IntPtr type);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern object Box(IntPtr type, void* value);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void Unbox(IntPtr type, object box, void* value);
    }
}
