// Short-lived trees beside a long-lived one, and boxes.
using System;

sealed class Node
{
    Node left, right;

    public static Node Grow(int depth) =>
        depth == 0 ? new Node() : new Node { left = Grow(depth - 1), right = Grow(depth - 1) };

    public int Count() => left == null ? 1 : 1 + left.Count() + right.Count();
}

static class Allocation
{
    static void Main()
    {
        Node lasting = Node.Grow(16);
        long total = 0;
        for (int depth = 4; depth <= 16; depth += 4)
            for (int i = 0; i < 1 << (20 - depth); i++)
                total += Node.Grow(depth).Count();

        var boxes = new object[256];
        for (int i = 0; i < 5000000; i++)
            boxes[i & 255] = i;
        Console.WriteLine(total + lasting.Count() + (int)boxes[7]);
    }
}
