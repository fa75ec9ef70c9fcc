using System.Collections.Generic;

namespace System.Collections.Immutable
{
    public sealed class ImmutableStack<T> : IEnumerable<T>
    {
        private readonly T _top;
        private readonly ImmutableStack<T> _rest;

        private ImmutableStack(T top, ImmutableStack<T> rest)
        {
            _top = top;
            _rest = rest;
        }

        public static ImmutableStack<T> Empty { get; } = new ImmutableStack<T>(default(T), null);
        public bool IsEmpty => _rest == null;

        public ImmutableStack<T> Push(T value) => new ImmutableStack<T>(value, this);
        public ImmutableStack<T> Pop() =>
            _rest ?? throw new InvalidOperationException("The collection has no items.");
        public T Peek() => !IsEmpty ? _top
            : throw new InvalidOperationException("The collection has no items.");
        public ImmutableStack<T> Clear() => Empty;
        public Enumerator GetEnumerator() => new Enumerator(Items());

        public ImmutableStack<T> Pop(out T value)
        {
            value = Peek();
            return Pop();
        }

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => Items();
        IEnumerator IEnumerable.GetEnumerator() => Items();

        private IEnumerator<T> Items()
        {
            for (ImmutableStack<T> rest = this; !rest.IsEmpty; rest = rest.Pop())
            {
                yield return rest.Peek();
            }
        }

        public struct Enumerator : IEnumerator<T>
        {
            private readonly IEnumerator<T> _items;

            internal Enumerator(IEnumerator<T> items) => _items = items;

            public T Current => _items.Current;
            object IEnumerator.Current => Current;

            public bool MoveNext() => _items.MoveNext();
            public void Reset() => _items.Reset();
            public void Dispose() { }
        }
    }
}
