namespace System.Collections.Specialized
{
    public class NotifyCollectionChangedEventArgs : EventArgs
    {
        public NotifyCollectionChangedEventArgs(NotifyCollectionChangedAction action) : this(action, null, -1, null, -1)
        {
            if (action != NotifyCollectionChangedAction.Reset)
            {
                Throw.Argument("Every action but Reset needs the items that changed.", nameof(action));
            }
        }

        internal NotifyCollectionChangedEventArgs(NotifyCollectionChangedAction action, object oldItem, int oldIndex,
            object newItem, int newIndex)
        {
            Action = action;
            OldStartingIndex = oldIndex;
            NewStartingIndex = newIndex;
            OldItems = oldIndex < 0 ? null : new[] { oldItem };
            NewItems = newIndex < 0 ? null : new[] { newItem };
        }

        public NotifyCollectionChangedAction Action { get; }
        public IList OldItems { get; }
        public IList NewItems { get; }
        public int OldStartingIndex { get; }
        public int NewStartingIndex { get; }
    }
}
