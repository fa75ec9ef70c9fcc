// One graph of objects that several threads and a C host rewrite, in every way that stores a reference.
// A node that the collector has freed too early soon fails to match its own seal.
using System;
using System.Runtime;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;

public struct Pair
{
    public Node First;
    public long Padding;
    public Node Second;
}

public struct Wide
{
    public Pair A, B, C, D;
}

public class Node
{
    public Node Left; // The host stores here.
    public Node Right;
    public Pair Pair;
    public object Extra;
    public int Id;
    public int[] Seal;

    public static Node Make(int id) => new Node { Id = id, Seal = new[] { id, ~id } };
    public Node Copy() => (Node)MemberwiseClone();

    public void Check()
    {
        if (Seal.GetType() != typeof(int[]) || Seal.Length != 2 || Seal[0] != Id || Seal[1] != ~Id)
        {
            throw new InvalidOperationException("A live node was freed.");
        }
    }
}

class Mortal
{
    public Node Held;

    ~Mortal()
    {
        Held.Check();
        Graph.Revived = Held;
    }
}

public static class Graph
{
    public static readonly Node[] Shared = new Node[64]; // The host keeps a pointer into this.
    public static Node Revived;

    static readonly Node[] s_nodes = new Node[500];
    static readonly Node[] s_large = new Node[70000];
    static readonly Wide[] s_wide = new Wide[16];
    static readonly ConditionalWeakTable<Node, Node> s_table = new ConditionalWeakTable<Node, Node>();
    static readonly WeakReference s_weak = new WeakReference(null);
    static GCHandle s_handle = GCHandle.Alloc(null);
    static Pair s_pair;

    [ThreadStatic] static Node t_own;

    [MethodImpl(MethodImplOptions.InternalCall)] static extern void Exchange(ref Node first, ref Node second);
    [MethodImpl(MethodImplOptions.InternalCall)] static extern void Suspend();

    public static Node Make(int id) => Node.Make(id);
    public static ref Node SlotOf(int index) => ref s_nodes[index % s_nodes.Length];
    public static void Move(Node from, ref Node to) => to = from;

    // Taking a reference away leaves the caller with the only one, which is what a missing barrier loses.
    static Node Take(ref Node slot)
    {
        Node taken = slot;
        slot = null;
        return taken;
    }

    static Node Pick(Random random)
    {
        Node node = random.Next(4) == 0 ? Shared[random.Next(Shared.Length)] : s_nodes[random.Next(s_nodes.Length)];
        for (int steps = random.Next(4); node != null && steps > 0; steps--)
        {
            node.Check();
            node = (random.Next(2) == 0 ? node.Left : node.Right) ?? node.Pair.Second ?? node;
        }
        node = node ?? Node.Make(random.Next());
        node.Check();
        return node;
    }

    static void Mutate(Random random)
    {
        Node holder = Pick(random);
        Node value = random.Next(2) == 0 ? Node.Make(random.Next()) : Take(ref Pick(random).Right) ?? holder;
        int i = random.Next(s_nodes.Length - 8);
        switch (random.Next(20))
        {
            case 0: holder.Left = value; break;
            case 1: holder.Right = value; break;
            case 2: holder.Pair = new Pair { First = holder, Second = value }; break;
            case 3: Interlocked.Exchange(ref holder.Right, value); break;
            case 4: Interlocked.CompareExchange(ref holder.Left, value, holder.Left); break;
            case 5: Array.Copy(new[] { value, holder }, 0, s_nodes, i, 2); break;
            case 6: new Span<Node>(s_nodes, i, 3).CopyTo(new Span<Node>(s_large, i * 100, 3)); break;
            case 7: s_nodes[i] = Take(ref s_large[i * 100]) ?? value; break;
            case 8: s_wide[i % 16] = new Wide { C = new Pair { Second = value } }; break;
            case 9:
                holder.Extra = s_wide[i % 16];
                holder.Right = ((holder.Extra as Wide?) ?? default(Wide)).C.Second;
                break;
            case 10: holder.Left = Take(ref s_pair.Second); s_pair.Second = value; break;
            case 11: holder.Right = Take(ref t_own); t_own = value; break;
            case 12: s_nodes[i] = holder.Copy(); break;
            case 13: holder.Left = s_table.GetValue(value, key => Node.Make(key.Id)); break;
            case 14: holder.Right = (Node)s_weak.Target; s_weak.Target = value; break;
            case 15: holder.Left = (Node)s_handle.Target; s_handle.Target = value; break;
            case 16: new Mortal { Held = value }; holder.Right = Take(ref Revived); break;
            case 17:
                Exchange(ref holder.Right, ref value);
                Exchange(ref s_pair.First, ref value);
                value?.Check();
                break;
            case 18: typeof(Node).GetField("Right").SetValue(holder, value); break;
            default: s_nodes[i] = value; break;
        }
    }

    public static void Run(int seed, int count)
    {
        var random = new Random(seed);
        while (count-- > 0)
        {
            Mutate(random);
        }
    }

    // Only the fiber's frames and registers hold these nodes while it is suspended.
    public static int Job(int depth)
    {
        Node node = Node.Make(depth);
        lock (node)
        {
            Suspend();
            Run(depth, 50);
            int rest = depth > 1 ? Job(depth - 1) : 0;
            node.Check();
            return node.Id + rest;
        }
    }

    public static void Fill(int listLength, int arrayLength)
    {
        for (int i = 0; i < listLength; i++)
        {
            Revived = new Node { Left = Revived };
        }
        var array = new object[arrayLength];
        for (int i = 0; i < arrayLength; i++)
        {
            array[i] = new object();
        }
        Revived.Extra = array;
    }

    // Makes objects that live for a while and then die, until that many more cycles have ended.
    public static void Churn(int cycles)
    {
        for (int end = GC.CollectionCount(2) + cycles; GC.CollectionCount(2) < end;)
        {
            for (int i = 0; i < s_large.Length; i++)
            {
                s_large[i] = Node.Make(i);
            }
        }
    }

    public static void MakeGarbage(int megabytes)
    {
        for (int i = 0; i < megabytes * 1024; i++)
        {
            Shared[0] = new Node { Extra = new byte[900] };
        }
    }

    delegate void Native();

    public static void CallNative(IntPtr function) =>
        ((Native)Marshal.GetDelegateForFunctionPointer(function, typeof(Native)))();

    public static int Hoard()
    {
        var kept = new byte[1000][];
        int count = 0;
        try
        {
            for (; count < kept.Length; count++)
            {
                kept[count] = new byte[1 << 20];
            }
        }
        catch (OutOfMemoryException)
        {
        }
        return count;
    }
}
