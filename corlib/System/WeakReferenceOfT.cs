namespace System
{
    [Serializable]
    public sealed class WeakReference<T> where T : class
    {
        private readonly WeakReference _reference;

        public WeakReference(T target) : this(target, false) { }

        public WeakReference(T target, bool trackResurrection) =>
            _reference = new WeakReference(target, trackResurrection);

        public void SetTarget(T target) => _reference.Target = target;
        public bool TryGetTarget(out T target) => (target = (T)_reference.Target) != null;
    }
}
