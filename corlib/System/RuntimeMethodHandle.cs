using System.Reflection;

namespace System
{
    public struct RuntimeMethodHandle : IEquatable<RuntimeMethodHandle>
    {
        private readonly IntPtr _value;

        internal RuntimeMethodHandle(IntPtr value) => _value = value;

        public IntPtr Value => _value;

        public bool Equals(RuntimeMethodHandle handle) => _value == handle._value;
        public override int GetHashCode() => _value.GetHashCode();
        public override bool Equals(object obj) => obj is RuntimeMethodHandle && Equals((RuntimeMethodHandle)obj);
        public static bool operator ==(RuntimeMethodHandle left, RuntimeMethodHandle right) => left.Equals(right);
        public static bool operator !=(RuntimeMethodHandle left, RuntimeMethodHandle right) => !left.Equals(right);
        public IntPtr GetFunctionPointer() => NativeMember.FunctionPointer(_value);
    }
}
