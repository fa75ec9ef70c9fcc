using System;

class Node
{
    public Node Next;
}

static class Program
{
    static void Main()
    {
        var head = new Node();
        Node tail = head;
        for (int i = 0; i < 1000000; i++)
        {
            tail.Next = new Node();
            tail = tail.Next;
            head = head.Next;
        }
        Console.WriteLine(GC.GetTotalMemory(true) < 4 << 20); // expect: True
    }
}
