using System.Collections;
using System.Collections.Generic;

namespace System.Linq
{
    /// <summary>One sequence and then another. Chains of chains are walked without recursion.</summary>
    internal sealed class Chain<T> : IEnumerable<T>
    {
        private readonly IEnumerable<T> _first;
        private readonly IEnumerable<T> _second;

        public Chain(IEnumerable<T> first, IEnumerable<T> second)
        {
            _first = first;
            _second = second;
        }

        public IEnumerator<T> GetEnumerator()
        {
            var later = new Stack<IEnumerable<T>>();
            later.Push(this);
            while (later.Count != 0)
            {
                IEnumerable<T> part = later.Pop();
                var chain = part as Chain<T>;
                if (chain != null)
                {
                    later.Push(chain._second);
                    later.Push(chain._first);
                    continue;
                }
                foreach (T item in part)
                {
                    yield return item;
                }
            }
        }

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }
}
