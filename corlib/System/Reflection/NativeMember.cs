using System.Runtime.CompilerServices;

namespace System.Reflection
{
    /// <summary>The engine's fields and methods, by handle. A method that takes an index returns zero past the
    /// end.</summary>
    internal static unsafe class NativeMember
    {
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void DescribeField(IntPtr field, out MemberFacts facts);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern IntPtr FieldType(IntPtr field);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void* FieldAddress(IntPtr field, object target);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void DescribeMethod(IntPtr method, out MemberFacts facts);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern IntPtr Result(IntPtr method);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern IntPtr ParameterAt(IntPtr method, int index);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern IntPtr ArgumentAt(IntPtr method, int index);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern bool IsVararg(IntPtr method);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern IntPtr Instantiate(IntPtr method, IntPtr[] arguments);

        /// <summary>For a generic interface of a vector, the result is a static method that takes the vector
        /// first.</summary>
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern IntPtr Dispatch(IntPtr type, IntPtr method);

        /// <summary>As Dispatch, but the result may be a class's abstract method, or zero where there is
        /// none.</summary>
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern IntPtr MapInterface(IntPtr type, IntPtr method);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void Prepare(IntPtr method);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern IntPtr FunctionPointer(IntPtr method);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern IntPtr MethodOfPointer(IntPtr function);

        /// <summary>Returns what called the innermost running frame of method.</summary>
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern IntPtr CallerOf(IntPtr method);

        /// <summary>Returns the innermost running method that is not corlib's, or zero.</summary>
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern IntPtr CallerOfCore();

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern Delegate NewDelegate(IntPtr type, object target, IntPtr method);

        /// <summary>Makes a call that is not virtual. The caller has checked the target and the arguments, which get
        /// back what was passed by reference.</summary>
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern object Invoke(IntPtr method, object target, object[] arguments);
    }
}
