using System.Reflection;
using System.Runtime.CompilerServices;

namespace System
{
    [Serializable]
    public abstract unsafe class ValueType
    {
        public override bool Equals(object obj)
        {
            if (obj == null || RuntimeHelpers.ClassOf(obj) != RuntimeHelpers.ClassOf(this))
            {
                return false;
            }
            foreach (RuntimeFieldInfo field in ((RuntimeType)GetType()).ComparedFields)
            {
                if (!Equals(field.Read(this), field.Read(obj)))
                {
                    return false;
                }
            }
            return true;
        }

        public override int GetHashCode()
        {
            int hash = 0;
            foreach (RuntimeFieldInfo field in ((RuntimeType)GetType()).ComparedFields)
            {
                hash = HashCode.Mix(hash, field.Read(this)?.GetHashCode() ?? 0);
            }
            return hash;
        }

        public override string ToString() => GetType().ToString();
    }
}
