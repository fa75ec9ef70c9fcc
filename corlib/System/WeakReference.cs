namespace System
{
    [Serializable]
    public class WeakReference
    {
        private readonly bool _tracksResurrection;
        private WeakCell _cell;

        public WeakReference(object target) : this(target, false) { }

        public WeakReference(object target, bool trackResurrection)
        {
            _tracksResurrection = trackResurrection;
            Set(target);
        }

        public virtual bool TrackResurrection => _tracksResurrection;
        public virtual bool IsAlive => Target != null;

        public virtual object Target
        {
            get => _cell?.Key;
            set => Set(value);
        }

        private void Set(object target) =>
            _cell = target == null ? null : WeakCell.New(target, null, _tracksResurrection);
    }
}
