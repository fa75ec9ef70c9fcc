using System.Reflection;

namespace System
{
    public unsafe ref struct TypedReference
    {
        [Runtime.CompilerServices.ByRef]
        private readonly void* _address;

        private readonly IntPtr _type;

        private TypedReference(IntPtr address, IntPtr type)
        {
            _address = (void*)address;
            _type = type;
        }

        public static Type GetTargetType(TypedReference value) => RuntimeType.FromHandle(value._type);
        public static RuntimeTypeHandle TargetTypeToken(TypedReference value) => new RuntimeTypeHandle(value._type);
        public static object ToObject(TypedReference value) => NativeType.Box(value._type, value._address);
        public override int GetHashCode() => _type.GetHashCode();
        public override bool Equals(object o) => throw new NotSupportedException();
        internal static TypedReference At(IntPtr* pair) => new TypedReference(pair[0], pair[1]);

        public static void SetTypedReference(TypedReference target, object value) =>
            NativeType.Unbox(target._type, value, target._address);
    }
}
