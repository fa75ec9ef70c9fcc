using System.Collections.Generic;
using System.Collections.Specialized;
using System.ComponentModel;

namespace System.Collections.ObjectModel
{
    [Serializable]
    public class ObservableCollection<T> : Collection<T>, INotifyCollectionChanged, INotifyPropertyChanged
    {
        public ObservableCollection() { }
        public ObservableCollection(IEnumerable<T> collection) : base(new List<T>(collection)) { }
        public ObservableCollection(List<T> list) : base(new List<T>(list)) { }

        public virtual event NotifyCollectionChangedEventHandler CollectionChanged;
        protected virtual event PropertyChangedEventHandler PropertyChanged;

        event PropertyChangedEventHandler INotifyPropertyChanged.PropertyChanged
        {
            add
            {
                PropertyChanged += value;
            }

            remove
            {
                PropertyChanged -= value;
            }
        }

        public void Move(int oldIndex, int newIndex) => MoveItem(oldIndex, newIndex);

        protected virtual void MoveItem(int oldIndex, int newIndex)
        {
            T item = this[oldIndex];
            Items.RemoveAt(oldIndex);
            Items.Insert(newIndex, item);
            Announce(NotifyCollectionChangedAction.Move, item, oldIndex, item, newIndex);
        }

        protected override void ClearItems()
        {
            Items.Clear();
            Announce(NotifyCollectionChangedAction.Reset, null, -1, null, -1);
        }

        protected override void InsertItem(int index, T item)
        {
            Items.Insert(index, item);
            Announce(NotifyCollectionChangedAction.Add, null, -1, item, index);
        }

        protected override void RemoveItem(int index)
        {
            T old = this[index];
            Items.RemoveAt(index);
            Announce(NotifyCollectionChangedAction.Remove, old, index, null, -1);
        }

        protected override void SetItem(int index, T item)
        {
            T old = this[index];
            Items[index] = item;
            Announce(NotifyCollectionChangedAction.Replace, old, index, item, index);
        }

        protected virtual void OnCollectionChanged(NotifyCollectionChangedEventArgs e) =>
            CollectionChanged?.Invoke(this, e);

        protected virtual void OnPropertyChanged(PropertyChangedEventArgs e) => PropertyChanged?.Invoke(this, e);

        private void Announce(NotifyCollectionChangedAction action, object oldItem, int oldIndex, object newItem,
            int newIndex)
        {
            if (oldIndex < 0 || newIndex < 0)
            {
                OnPropertyChanged(new PropertyChangedEventArgs(nameof(Count)));
            }
            OnPropertyChanged(new PropertyChangedEventArgs("Item[]"));
            OnCollectionChanged(new NotifyCollectionChangedEventArgs(action, oldItem, oldIndex, newItem, newIndex));
        }
    }
}
