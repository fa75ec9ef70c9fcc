using System.Threading;

namespace System
{
    public class Progress<T> : IProgress<T>
    {
        private readonly SynchronizationContext _context = SynchronizationContext.Current ??
            new SynchronizationContext();

        private readonly Action<T> _handler;

        public Progress() { }
        public Progress(Action<T> handler) => _handler = Throw.NotNull(handler, nameof(handler));

        public event EventHandler<T> ProgressChanged;

        void IProgress<T>.Report(T value) => OnReport(value);

        protected virtual void OnReport(T value) => _context.Post(state =>
        {
            _handler?.Invoke(value);
            ProgressChanged?.Invoke(this, value);
        }, null);
    }
}
