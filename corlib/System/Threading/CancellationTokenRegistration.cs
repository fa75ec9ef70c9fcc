using System.Collections.Generic;
using System.Threading.Tasks;

namespace System.Threading
{
    public struct CancellationTokenRegistration : IDisposable, IAsyncDisposable
    {
        private readonly CancellationTokenSource _source;
        private readonly LinkedListNode<Action> _node;

        internal CancellationTokenRegistration(CancellationTokenSource source, LinkedListNode<Action> node)
        {
            _source = source;
            _node = node;
        }

        public CancellationToken Token => new CancellationToken(_source);

        public bool Unregister() => _node != null && _source.Remove(_node);
        public void Dispose() => Unregister();

        public ValueTask DisposeAsync()
        {
            Dispose();
            return default(ValueTask);
        }
    }
}
