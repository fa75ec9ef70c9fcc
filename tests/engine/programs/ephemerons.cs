// compiler: roslyn
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime;
using System.Runtime.CompilerServices;

class Link
{
    public object Target;
}

static class Program
{
    static readonly ConditionalWeakTable<object, Link> s_table = new();
    static object s_head;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static WeakReference[] AddValuesThatHoldTheirKeys() => Enumerable.Range(0, 500).Select(i =>
    {
        object key = new();
        s_table.Add(key, new Link { Target = key });
        return new WeakReference(s_table.GetOrCreateValue(key));
    }).ToArray();

    // Each key is reached only through the value of the one before.
    [MethodImpl(MethodImplOptions.NoInlining)]
    static void AddChain(int length)
    {
        for (int i = 0; i < length; i++)
        {
            object key = new();
            s_table.Add(key, new Link { Target = s_head });
            s_head = key;
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int ChainLength()
    {
        int length = 0;
        for (object key = s_head; key != null && s_table.TryGetValue(key, out Link link); key = link.Target)
        {
            length++;
        }
        return length;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static DependentHandle[] MakeHandles(object[] kept) => Enumerable.Range(0, 200).Select(i =>
    {
        object target = i < kept.Length ? kept[i] : new object();
        return new DependentHandle(target, new Link { Target = target });
    }).ToArray();

    static void Main()
    {
        WeakReference[] values = AddValuesThatHoldTheirKeys();
        AddChain(3000);
        GC.Collect();
        Console.WriteLine(values.Count(value => value.IsAlive) < 5); // expect: True
        Console.WriteLine(ChainLength()); // expect: 3000
        Console.WriteLine(s_table.Count() is >= 3000 and < 3005); // expect: True

        object[] kept = Enumerable.Range(0, 100).Select(i => new object()).ToArray();
        DependentHandle[] handles = MakeHandles(kept);
        GC.Collect();
        Console.WriteLine(kept.Where((target, i) => ((Link)handles[i].Dependent).Target == target).Count()); // expect: 100
        Console.WriteLine(handles.Skip(100).Count(handle => handle.TargetAndDependent != (null, null)) < 5); // expect: True
        handles[0].Dependent = "other";
        handles[1].Target = null;
        Console.WriteLine($"{handles[0].Dependent} {handles[1].Dependent == null}"); // expect: other True
        handles[0].Dispose();
        Console.WriteLine(handles[0].IsAllocated); // expect: False

        var small = new ConditionalWeakTable<object, string> { { kept[0], "a" }, { kept[1], "b" }, { kept[2], null } };
        small.AddOrUpdate(kept[0], "c");
        Console.WriteLine($"{small.Remove(kept[1])} {small.Remove(kept[1])} {small.TryAdd(kept[2], "d")}"); // expect: True False False
        Console.WriteLine(string.Join(",", small.Select(pair => pair.Value ?? "null"))); // expect: c,null
        GC.KeepAlive(kept);
    }
}
