namespace System.Collections.Generic
{
    public sealed class LinkedListNode<T>
    {
        private T _value;

        public LinkedListNode(T value) => _value = value;

        public LinkedList<T> List { get; internal set; }
        public LinkedListNode<T> Next { get; internal set; }
        public LinkedListNode<T> Previous { get; internal set; }

        public T Value
        {
            get => _value;
            set => _value = value;
        }

        public ref T ValueRef => ref _value;
    }
}
