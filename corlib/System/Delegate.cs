using System.Reflection;
using System.Runtime.CompilerServices;

namespace System
{
    [Serializable]
    public abstract unsafe class Delegate : ICloneable
    {
        // The engine reads and writes these three by position. A multicast delegate has no method, and its
        // target is an array of single delegates.
        private readonly object _target;
        private readonly IntPtr _entry;
        private readonly IntPtr _method;

        internal Delegate() { }

        // A delegate for a native function has its own Invoke as its method, and the boxed address as its target.
        public object Target => Last._target is IntPtr && Method.DeclaringType == GetType() ? null : Last._target;

        public MethodInfo Method => (MethodInfo)MethodBase.FromHandle(Last._method);
        public bool HasSingleTarget => _method != default(IntPtr);
        private Delegate[] Parts => HasSingleTarget ? new[] { this } : (Delegate[])_target;
        private Delegate Last => HasSingleTarget ? this : Parts[Parts.Length - 1];

        public static bool operator ==(Delegate d1, Delegate d2) => (object)d2 == null ? (object)d1 == null
            : d2.Equals(d1);

        public static bool operator !=(Delegate d1, Delegate d2) => !(d1 == d2);

        public static Delegate Combine(Delegate a, Delegate b)
        {
            if ((object)a == null || (object)b == null)
            {
                return a ?? b;
            }
            a.RequireSameType(b);
            return NewMulticast(a, Array.Concat<Delegate>(a.Parts, b.Parts));
        }

        public static Delegate Combine(params Delegate[] delegates)
        {
            Delegate all = null;
            foreach (Delegate part in new ReadOnlySpan<Delegate>(delegates))
            {
                all = Combine(all, part);
            }
            return all;
        }

        public static Delegate Remove(Delegate source, Delegate value)
        {
            if ((object)source == null || (object)value == null)
            {
                return source;
            }
            source.RequireSameType(value);
            var parts = new ReadOnlySpan<Delegate>(source.Parts);
            Delegate[] unwanted = value.Parts;
            int start = parts.LastIndexOf(new ReadOnlySpan<Delegate>(unwanted));
            if (start < 0)
            {
                return source;
            }
            Delegate[] rest = Array.Concat(parts.Slice(0, start), parts.Slice(start + unwanted.Length));
            return rest.Length == 0 ? null : rest.Length == 1 ? rest[0] : NewMulticast(source, rest);
        }

        public static Delegate RemoveAll(Delegate source, Delegate value)
        {
            Delegate before;
            do
            {
                before = source;
                source = Remove(source, value);
            }
            while ((object)source != (object)before);
            return source;
        }

        public static Delegate CreateDelegate(Type type, MethodInfo method) => CreateDelegate(type, method, true);

        public static Delegate CreateDelegate(Type type, MethodInfo method, bool throwOnBindFailure) =>
            DelegateBinder.Bind(type, null, method, false, throwOnBindFailure);

        public static Delegate CreateDelegate(Type type, object firstArgument, MethodInfo method) =>
            CreateDelegate(type, firstArgument, method, true);

        public static Delegate CreateDelegate(Type type, object firstArgument, MethodInfo method,
            bool throwOnBindFailure) => DelegateBinder.Bind(type, firstArgument, method, true, throwOnBindFailure);

        public static Delegate CreateDelegate(Type type, object target, string method) =>
            DelegateBinder.BindByName(type, target, Throw.NotNull(target, nameof(target)).GetType(), method);

        public static Delegate CreateDelegate(Type type, Type target, string method) =>
            DelegateBinder.BindByName(type, null, Throw.NotNull(target, nameof(target)), method);

        public virtual Delegate[] GetInvocationList() => (Delegate[])Parts.Clone();
        public object DynamicInvoke(params object[] args) => GetType().GetMethod("Invoke").Invoke(this, args);
        public virtual object Clone() => MemberwiseClone();

        public override bool Equals(object obj)
        {
            if (obj == null || RuntimeHelpers.ClassOf(obj) != RuntimeHelpers.ClassOf(this))
            {
                return false;
            }
            var other = (Delegate)obj;
            return _method == other._method && (HasSingleTarget ? _target == other._target
                : new ReadOnlySpan<Delegate>(Parts).SequenceEqual(other.Parts));
        }

        public override int GetHashCode() => Last._method.GetHashCode() ^ RuntimeHelpers.GetHashCode(Last._target);

        public static Delegate Combine(ReadOnlySpan<Delegate> delegates) => Combine(delegates.ToArray());

        private void RequireSameType(Delegate other)
        {
            if (RuntimeHelpers.ClassOf(other) != RuntimeHelpers.ClassOf(this))
            {
                Throw.Argument("The two delegates differ in type.");
            }
        }

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern Delegate NewMulticast(object model, object parts);
    }
}
