namespace System.Runtime
{
    /// <summary>Keeps Dependent alive for as long as Target is, without keeping Target alive.</summary>
    public struct DependentHandle : IDisposable
    {
        // Copies of a handle share this, as they share a slot on .NET. That slot is a root, so it is one here too.
        private InteropServices.GCHandle _cell;

        public DependentHandle(object target, object dependent) =>
            _cell = InteropServices.GCHandle.Alloc(NewCell(target, dependent));

        public bool IsAllocated => _cell.IsAllocated;

        public object Target
        {
            get => TargetAndDependent.Target;
            set => _cell.Target = IsAllocated && value == null ? (object)null
                : throw new InvalidOperationException("The target of a DependentHandle in use can only be set to null.");
        }

        public object Dependent
        {
            get => TargetAndDependent.Dependent;
            set => _cell.Target = NewCell(Target, value);
        }

        public (object Target, object Dependent) TargetAndDependent
        {
            get
            {
                object dependent = null;
                object target = IsAllocated ? ((WeakCell)_cell.Target)?.Read(out dependent)
                    : throw new InvalidOperationException("The DependentHandle is empty or has been disposed.");
                return (target, dependent);
            }
        }

        public void Dispose()
        {
            if (IsAllocated)
            {
                _cell.Free();
            }
        }

        private static WeakCell NewCell(object target, object dependent) =>
            target == null ? null : WeakCell.New(target, dependent, true);
    }
}
