namespace System.Collections.Generic
{
    /// <summary>A list that cannot be changed, of which a derived class gives only the length and the items.</summary>
    internal abstract partial class ListAdapter<T>
    {
        public abstract int Count { get; }

        internal abstract T At(int index);

        internal virtual IEnumerator<T> Items()
        {
            for (int i = 0; i < Count; i++)
            {
                yield return At(i);
            }
        }
    }
}
