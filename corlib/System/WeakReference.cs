using System.Runtime.InteropServices;

namespace System
{
    public class WeakReference
    {
        private GCHandle _handle;

        public WeakReference(object target) : this(target, false) { }

        public WeakReference(object target, bool trackResurrection)
        {
            _handle = GCHandle.Alloc(target, trackResurrection ? GCHandleType.WeakTrackResurrection
                : GCHandleType.Weak);
            TrackResurrection = trackResurrection;
        }

        ~WeakReference()
        {
            if (_handle.IsAllocated)
            {
                _handle.Free();
            }
        }

        public virtual bool TrackResurrection { get; }
        public virtual bool IsAlive => Target != null;

        public virtual object Target
        {
            get
            {
                object target = _handle.IsAllocated ? _handle.Target : null;
                GC.KeepAlive(this);
                return target;
            }

            set
            {
                _handle.Target = value;
                GC.KeepAlive(this);
            }
        }
    }
}
