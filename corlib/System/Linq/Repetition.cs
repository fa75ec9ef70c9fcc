using System.Collections.Generic;

namespace System.Linq
{
    /// <summary>One value, a number of times.</summary>
    internal sealed class Repetition<T> : ListAdapter<T>
    {
        private readonly T _value;

        public Repetition(T value, int count)
        {
            Throw.IfNegative(count, nameof(count));
            _value = value;
            Count = count;
        }

        public override int Count { get; }

        internal override T At(int index) => _value;
    }
}
