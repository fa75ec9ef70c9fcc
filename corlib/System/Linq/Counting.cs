using System.Collections.Generic;

namespace System.Linq
{
    /// <summary>A run of integers. It is a list, so that its length and its items cost no walk.</summary>
    internal sealed class Counting : ListAdapter<int>
    {
        private readonly int _start;

        public Counting(int start, int count)
        {
            _start = start;
            Count = count;
        }

        public override int Count { get; }

        internal override int At(int index) => _start + index;

        internal override IEnumerator<int> Items()
        {
            for (int i = 0, count = Count; i < count; i++)
            {
                yield return _start + i;
            }
        }
    }
}
