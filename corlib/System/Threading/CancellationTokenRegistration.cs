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

        /// <summary>Waits for the callback if another thread is running it.</summary>
        public void Dispose()
        {
            if (_node != null && !Unregister())
            {
                _source.CallbackEnd(_node).Finish();
            }
        }

        public ValueTask DisposeAsync() =>
            _node == null || Unregister() ? default(ValueTask) : new ValueTask(_source.CallbackEnd(_node));
    }
}
