using System.Collections.Generic;

namespace System.Collections.Immutable
{
    /// <summary>A sequence as an AVL tree that never changes: each edit shares all but one path with the old
    /// tree.</summary>
    internal sealed class Tree<T>
    {
        public static readonly Tree<T> Empty = new Tree<T>();

        public readonly int Count;
        private readonly Tree<T> _left;
        private readonly Tree<T> _right;
        private readonly T _item;
        private readonly int _height;

        private Tree() { }

        private Tree(Tree<T> left, T item, Tree<T> right)
        {
            _left = left;
            _item = item;
            _right = right;
            _height = Math.Max(left._height, right._height) + 1;
            Count = checked(left.Count + right.Count + 1);
        }

        public static Tree<T> Of(ReadOnlySpan<T> items)
        {
            int middle = items.Length / 2;
            return items.IsEmpty ? Empty
                : new Tree<T>(Of(items.Slice(0, middle)), items[middle], Of(items.Slice(middle + 1)));
        }

        public T At(int index) =>
            index < _left.Count ? _left.At(index) : index == _left.Count ? _item : _right.At(index - _left.Count - 1);
        public Tree<T> Replace(int index, T item) => index < _left.Count
            ? new Tree<T>(_left.Replace(index, item), _item, _right) : index == _left.Count ? new Tree<T>(_left, item,
            _right) : new Tree<T>(_left, _item, _right.Replace(index - _left.Count - 1, item));
        public Tree<T> Insert(int index, T item) => Count == 0 ? new Tree<T>(Empty, item, Empty) : index <= _left.Count
            ? Balance(_left.Insert(index, item), _item, _right)
            : Balance(_left, _item, _right.Insert(index - _left.Count - 1, item));
        public Tree<T> RemoveAt(int index) => index < _left.Count ? Balance(_left.RemoveAt(index), _item, _right)
            : index > _left.Count ? Balance(_left, _item, _right.RemoveAt(index - _left.Count - 1)) : _right.Count == 0
            ? _left : Balance(_left, _right.At(0), _right.RemoveAt(0));

        /// <summary>Counts the items at the start that pass the test.</summary>
        public int CountWhile(Predicate<T> test) =>
            Count == 0 ? 0 : test(_item) ? _left.Count + 1 + _right.CountWhile(test) : _left.CountWhile(test);

        public IEnumerator<T> GetEnumerator()
        {
            var path = new Stack<Tree<T>>();
            for (Tree<T> node = this; node.Count != 0 || path.Count != 0; node = node._right)
            {
                for (; node.Count != 0; node = node._left)
                {
                    path.Push(node);
                }
                node = path.Pop();
                yield return node._item;
            }
        }

        private static Tree<T> Balance(Tree<T> left, T item, Tree<T> right)
        {
            if (left._height > right._height + 1)
            {
                Tree<T> inner = left._right;
                return left._left._height >= inner._height ? new Tree<T>(left._left, left._item,
                    new Tree<T>(inner, item, right)) : new Tree<T>(new Tree<T>(left._left, left._item, inner._left),
                    inner._item, new Tree<T>(inner._right, item, right));
            }
            if (right._height > left._height + 1)
            {
                Tree<T> inner = right._left;
                return right._right._height >= inner._height ? new Tree<T>(new Tree<T>(left, item, inner), right._item,
                    right._right) : new Tree<T>(new Tree<T>(left, item, inner._left), inner._item,
                    new Tree<T>(inner._right, right._item, right._right));
            }
            return new Tree<T>(left, item, right);
        }
    }
}
