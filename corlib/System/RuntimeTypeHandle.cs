namespace System
{
    public struct RuntimeTypeHandle : IEquatable<RuntimeTypeHandle>
    {
        private readonly IntPtr _value;

        internal RuntimeTypeHandle(IntPtr value) => _value = value;

        public IntPtr Value => _value;

        public bool Equals(RuntimeTypeHandle handle) => _value == handle._value;
        public override int GetHashCode() => _value.GetHashCode();
        public override bool Equals(object obj) => obj is RuntimeTypeHandle && Equals((RuntimeTypeHandle)obj);
        public static bool operator ==(RuntimeTypeHandle left, RuntimeTypeHandle right) => left.Equals(right);
        public static bool operator !=(RuntimeTypeHandle left, RuntimeTypeHandle right) => !left.Equals(right);
    }
}
