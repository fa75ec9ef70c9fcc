using System.Runtime.CompilerServices;

namespace System
{
    [Serializable]
    public class WeakReference
    {
        // The collector does not scan this, clears its element when the target dies, and forgets it when it dies
        // itself. So there is nothing to free, and nothing that a copy or a race could free twice.
        private readonly IntPtr[] _cell = new IntPtr[1];
        private readonly bool _tracksResurrection;

        public WeakReference(object target) : this(target, false) { }

        public WeakReference(object target, bool trackResurrection)
        {
            _tracksResurrection = trackResurrection;
            Set(ref _cell[0], target, trackResurrection);
        }

        public virtual bool TrackResurrection => _tracksResurrection;
        public virtual bool IsAlive => Target != null;

        public virtual object Target
        {
            get => Get(ref _cell[0]);
            set => Set(ref _cell[0], value, _tracksResurrection);
        }

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern object Get(ref IntPtr cell);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern void Set(ref IntPtr cell, object target, bool tracksResurrection);
    }
}
