namespace System
{
    public struct RuntimeFieldHandle : IEquatable<RuntimeFieldHandle>
    {
        private readonly IntPtr _value;

        internal RuntimeFieldHandle(IntPtr value) => _value = value;

        public IntPtr Value => _value;

        public bool Equals(RuntimeFieldHandle handle) => _value == handle._value;
        public override int GetHashCode() => _value.GetHashCode();
        public override bool Equals(object obj) => obj is RuntimeFieldHandle && Equals((RuntimeFieldHandle)obj);
        public static bool operator ==(RuntimeFieldHandle left, RuntimeFieldHandle right) => left.Equals(right);
        public static bool operator !=(RuntimeFieldHandle left, RuntimeFieldHandle right) => !left.Equals(right);
    }
}
