namespace System.Collections.Generic
{
    /// <summary>The storage of sorted sets and dictionaries: an AVL tree whose nodes count their descendants, and so
    /// have positions.</summary>
    internal sealed class SortedTree<TKey, TValue>
    {
        public readonly IComparer<TKey> Comparer;
        public int Version;
        private Node _root;

        public SortedTree(IComparer<TKey> comparer) => Comparer = comparer ?? Comparer<TKey>.Default;

        public int Count => SizeOf(_root);

        public void Clear()
        {
            _root = null;
            Version++;
        }

        public Node Find(TKey key)
        {
            Node node = _root;
            for (int order; node != null && (order = Comparer.Compare(key, node.Key)) != 0;)
            {
                node = order < 0 ? node.Left : node.Right;
            }
            return node;
        }

        /// <summary>Counts the keys that are less than key, or else those that are not greater.</summary>
        public int Rank(TKey key, bool includesEqual)
        {
            int rank = 0;
            for (Node node = _root; node != null;)
            {
                bool isBefore = Comparer.Compare(key, node.Key) >= (includesEqual ? 0 : 1);
                rank += isBefore ? SizeOf(node.Left) + 1 : 0;
                node = isBefore ? node.Right : node.Left;
            }
            return rank;
        }

        public Node At(int index)
        {
            Node node = _root;
            for (int before; (before = SizeOf(node.Left)) != index;)
            {
                node = index < before ? node.Left : node.Right;
                index -= index < before ? 0 : before + 1;
            }
            return node;
        }

        public bool Put(TKey key, TValue value, bool replaces)
        {
            int count = Count;
            _root = Insert(_root, key, value, replaces);
            Version += Count - count;
            return Count != count;
        }

        public bool Remove(TKey key)
        {
            int count = Count;
            _root = Delete(_root, key);
            Version += count - Count;
            return Count != count;
        }

        private static int SizeOf(Node node) => node?.Size ?? 0;
        private static int HeightOf(Node node) => node?.Height ?? 0;

        private static Node Link(Node left, Node node, Node right)
        {
            node.Left = left;
            node.Right = right;
            node.Size = SizeOf(left) + SizeOf(right) + 1;
            node.Height = Math.Max(HeightOf(left), HeightOf(right)) + 1;
            return node;
        }

        private static Node Balance(Node left, Node node, Node right)
        {
            if (HeightOf(left) > HeightOf(right) + 1)
            {
                Node inner = left.Right;
                return HeightOf(left.Left) >= HeightOf(inner) ? Link(left.Left, left, Link(inner, node, right))
                    : Link(Link(left.Left, left, inner.Left), inner, Link(inner.Right, node, right));
            }
            if (HeightOf(right) > HeightOf(left) + 1)
            {
                Node inner = right.Left;
                return HeightOf(right.Right) >= HeightOf(inner) ? Link(Link(left, node, inner), right, right.Right)
                    : Link(Link(left, node, inner.Left), inner, Link(inner.Right, right, right.Right));
            }
            return Link(left, node, right);
        }

        private static Node DetachFirst(Node node, out Node first)
        {
            first = node;
            return node.Left == null ? node.Right : Balance(DetachFirst(node.Left, out first), node, node.Right);
        }

        private Node Insert(Node node, TKey key, TValue value, bool replaces)
        {
            if (node == null)
            {
                return Link(null, new Node { Key = key, Value = value }, null);
            }
            int order = Comparer.Compare(key, node.Key);
            if (order == 0 && replaces)
            {
                node.Value = value;
            }
            return order == 0 ? node : order < 0 ? Balance(Insert(node.Left, key, value, replaces), node, node.Right)
                : Balance(node.Left, node, Insert(node.Right, key, value, replaces));
        }

        private Node Delete(Node node, TKey key)
        {
            int order = node == null ? 0 : Comparer.Compare(key, node.Key);
            if (order != 0)
            {
                return order < 0 ? Balance(Delete(node.Left, key), node, node.Right)
                    : Balance(node.Left, node, Delete(node.Right, key));
            }
            if (node?.Right == null)
            {
                return node?.Left;
            }
            Node rest = DetachFirst(node.Right, out Node next);
            return Balance(node.Left, next, rest);
        }

        public sealed class Node
        {
            public TKey Key;
            public TValue Value;
            public Node Left;
            public Node Right;
            public int Size;
            public int Height;
        }
    }
}
