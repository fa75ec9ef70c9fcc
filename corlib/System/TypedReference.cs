using System.Reflection;

namespace System
{
    public unsafe ref struct TypedReference
    {
        private readonly IntPtr _address;
        private readonly IntPtr _type;

        public static Type GetTargetType(TypedReference value) => RuntimeType.FromHandle(value._type);
        public static RuntimeTypeHandle TargetTypeToken(TypedReference value) => new RuntimeTypeHandle(value._type);
        public static object ToObject(TypedReference value) => NativeType.Box(value._type, (void*)value._address);
        public override int GetHashCode() => _type.GetHashCode();
        public override bool Equals(object o) => throw new NotSupportedException();
    }
}
