using System.Linq.Expressions;

namespace System.Threading
{
    public sealed class Lock
    {
        private readonly object _gate = new object();

        public bool IsHeldByCurrentThread => Monitor.IsEntered(_gate);

        public void Enter() => Monitor.Enter(_gate);
        public void Exit() => Monitor.Exit(_gate);
        public bool TryEnter() => Monitor.TryEnter(_gate);
        public bool TryEnter(int millisecondsTimeout) => Monitor.TryEnter(_gate, millisecondsTimeout);
        public bool TryEnter(TimeSpan timeout) => Monitor.TryEnter(_gate, timeout);

        public Scope EnterScope()
        {
            Enter();
            return new Scope { Held = this };
        }

        public ref struct Scope
        {
            internal Lock Held;

            public void Dispose()
            {
                Held?.Exit();
                Held = null;
            }
        }
    }
}
