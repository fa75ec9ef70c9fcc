using System.Reflection;

namespace System.Runtime.CompilerServices
{
    public static unsafe class RuntimeHelpers
    {
        private const int SufficientStackSize = 64 * 1024;

        public static int OffsetToStringData => sizeof(void*) + sizeof(int);

        [Intrinsic]
        public static extern bool IsReferenceOrContainsReferences<T>();

        [Intrinsic]
        internal static extern bool IsValueType<T>();

        [Intrinsic]
        internal static extern bool IsEnum<T>();

        /// <summary>Says whether T is stored as an sbyte or a short.</summary>
        [Intrinsic]
        internal static extern bool IsSmallAndSigned<T>();

        [Intrinsic]
        internal static extern bool IsAssignable<TFrom, TTo>();

        [Intrinsic]
        internal static extern bool HasDefaultConstructor<T>();

        [Intrinsic]
        internal static extern T Construct<T>();

        [Intrinsic]
        internal static extern void* ClassOf(object value);

        [Intrinsic]
        internal static extern ref byte DataOf(object value);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int GetHashCode(object o);

        [MethodImpl(MethodImplOptions.InternalCall)]
        internal static extern Type TypeOf(object value);

        [MethodImpl(MethodImplOptions.InternalCall)]
        internal static extern object Clone(object value);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern bool HasStack(int size);

        public static new bool Equals(object o1, object o2) => o1 == o2 || (o1 is ValueType && o1.Equals(o2));

        public static object GetObjectValue(object obj) => obj is ValueType && !obj.GetType().IsPrimitive ? Clone(obj)
            : obj;

        public static object GetUninitializedObject(Type type) =>
            RuntimeType.From(Nullable.GetUnderlyingType(type) ?? type).Allocate();

        public static void RunClassConstructor(RuntimeTypeHandle type) => NativeType.Initialise(type.Value);
        public static void PrepareMethod(RuntimeMethodHandle method) => NativeMember.Prepare(method.Value);
        public static bool TryEnsureSufficientExecutionStack() => HasStack(SufficientStackSize);

        public static void EnsureSufficientExecutionStack()
        {
            if (!TryEnsureSufficientExecutionStack())
            {
                throw new InsufficientExecutionStackException();
            }
        }

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void InitializeArray(Array array, RuntimeFieldHandle fldHandle);

        public static ReadOnlySpan<T> CreateSpan<T>(RuntimeFieldHandle fldHandle)
        {
            // Any other struct could hide a handle, which the image's bytes would forge.
            if (!Array.HoldsPrimitives(Array.Empty<T>()))
            {
                Throw.Argument("Only numbers and enums can be read from an image.");
            }
            void* data = FieldData(fldHandle, out int size);
            return new ReadOnlySpan<T>(ref Unsafe.AsRef<T>(data), size / Unsafe.SizeOf<T>());
        }

        public static T[] GetSubArray<T>(T[] array, Range range)
        {
            ValueTuple<int, int> slice = range.GetOffsetAndLength(Throw.NotNull(array, nameof(array)).Length);
            var part = IsValueType<T>() ? new T[slice.Item2]
                : (T[])Array.CreateInstance(array.GetType().GetElementType(), slice.Item2);
            Buffer.Move(array, slice.Item1, part, 0, slice.Item2);
            return part;
        }

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern void* FieldData(RuntimeFieldHandle field, out int size);
    }
}
