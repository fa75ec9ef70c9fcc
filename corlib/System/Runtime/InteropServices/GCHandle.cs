using System.Runtime.CompilerServices;
using System.Threading;

namespace System.Runtime.InteropServices
{
    public unsafe struct GCHandle : IEquatable<GCHandle>
    {
        private IntPtr _handle;

        private GCHandle(IntPtr handle) => _handle = handle;

        public bool IsAllocated => _handle != IntPtr.Zero;

        public object Target
        {
            get => Get(Live);
            set => Set(Live, value);
        }

        private IntPtr Live =>
            IsAllocated ? _handle : throw new InvalidOperationException("The GCHandle is empty or has been freed.");

        public static explicit operator GCHandle(IntPtr value) => FromIntPtr(value);
        public static explicit operator IntPtr(GCHandle value) => value._handle;
        public static bool operator ==(GCHandle a, GCHandle b) => a._handle == b._handle;
        public static bool operator !=(GCHandle a, GCHandle b) => a._handle != b._handle;
        public static GCHandle FromIntPtr(IntPtr value) => new GCHandle(new GCHandle(value).Live);
        public static IntPtr ToIntPtr(GCHandle value) => value._handle;
        public static GCHandle Alloc(object value) => Alloc(value, GCHandleType.Normal);

        public static GCHandle Alloc(object value, GCHandleType type)
        {
            if (type == GCHandleType.Pinned && value != null && HoldsReferences(value))
            {
                Throw.Argument("An object that holds references cannot be pinned.", nameof(value));
            }
            return (uint)type <= (uint)GCHandleType.Pinned ? new GCHandle(New(value, type))
                : throw new ArgumentOutOfRangeException(nameof(type));
        }

        public void Free() => Release(new GCHandle(Interlocked.Exchange(ref _handle, IntPtr.Zero)).Live);

        public IntPtr AddrOfPinnedObject()
        {
            object target = KindOf(Live) == GCHandleType.Pinned ? Target
                : throw new InvalidOperationException("Only a pinned GCHandle has an address.");
            return (IntPtr)(target == null ? null : target is string ? ((string)target).Data : target is Array
                ? Array.Elements((Array)target) : Unsafe.AsPointer(ref RuntimeHelpers.DataOf(target)));
        }

        public bool Equals(GCHandle other) => this == other;
        public override bool Equals(object o) => o is GCHandle && this == (GCHandle)o;
        public override int GetHashCode() => _handle.GetHashCode();

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern IntPtr New(object target, GCHandleType kind);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern object Get(IntPtr handle);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern void Set(IntPtr handle, object target);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern void Release(IntPtr handle);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern GCHandleType KindOf(IntPtr handle);

        [MethodImpl(MethodImplOptions.InternalCall)]
        internal static extern bool HoldsReferences(object target);
    }
}
