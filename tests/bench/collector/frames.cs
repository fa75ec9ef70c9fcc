// Usage: frames WORK [FILE]
// Runs frames of a game that makes garbage and rewrites old objects. It prints the worst frame in
// milliseconds of the thread's processor time, the process's processor time, and the peak memory in MB.
// FILE gets the time of each frame.
using System;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;

class Node
{
    public Node Next, Other;
    public long A, B;
}

static class Frames
{
    const int FrameCount = 25000, ChainLength = 64, GarbagePerFrame = 2000, ReplacedPerFrame = 20;

    static Node[] s_live;
    static Node s_list;
    static Node s_sink;
    static uint s_seed = 1;

    struct Time
    {
        public long Seconds, Nanoseconds;
    }

    [DllImport("libc")]
    static extern int clock_gettime(int clock, out Time time);

    // Time on the processor leaves out what other programs take. It also leaves out of a frame any wait for a
    // collector's own threads, which favours the peers: clrkit's collector has none.
    static double Now(bool isOfThread)
    {
        Time time;
        clock_gettime(isOfThread ? 3 : 2, out time);
        return time.Seconds * 1e3 + time.Nanoseconds / 1e6;
    }

    static int Pick(int limit)
    {
        s_seed = s_seed * 1664525 + 1013904223;
        return (int)((ulong)s_seed * (uint)limit >> 32);
    }

    static Node Chain(int length)
    {
        Node first = null;
        for (int i = 0; i < length; i++)
        {
            first = new Node { Next = first, A = i };
        }
        return first;
    }

    static Node Tree(int depth) => depth == 0 ? new Node() : new Node { Next = Tree(depth - 1), Other = Tree(depth - 1) };
    static int Count(Node tree) => tree.Next == null ? 1 : 1 + Count(tree.Next) + Count(tree.Other);

    // A node takes 48 bytes on .NET and on Mono.
    static void Fill(int megabytes, int chainLength)
    {
        s_live = new Node[(long)megabytes * 1000000 / 48 / chainLength];
        for (int i = 0; i < s_live.Length; i++)
        {
            s_live[i] = Chain(chainLength);
        }
    }

    static void Frame(int chainLength)
    {
        for (int i = 0; i < GarbagePerFrame; i++)
        {
            s_sink = new Node { A = i };
        }
        for (int i = 0; i < ReplacedPerFrame * ChainLength / chainLength / (chainLength == 1 ? 4 : 1); i++)
        {
            s_live[Pick(s_live.Length)] = Chain(chainLength);
        }
    }

    static double[] Play(int chainLength)
    {
        var times = new double[FrameCount];
        for (int i = -100; i < times.Length; i++)
        {
            double start = Now(true);
            Frame(chainLength);
            times[Math.Max(i, 0)] = Now(true) - start;
        }
        return times;
    }

    static double[] Run(string work)
    {
        switch (work)
        {
            case "200MB":
                Fill(200, ChainLength);
                return Play(ChainLength);
            case "1GB":
                Fill(1000, ChainLength);
                return Play(ChainLength);
            case "array":
                Fill(480, 1);
                return Play(1);
            case "list":
                s_list = Chain(10000000);
                Fill(20, ChainLength);
                return Play(ChainLength);
            case "trees":
                s_list = Tree(18);
                for (int depth = 4; depth <= 18; depth += 4)
                {
                    for (int i = 0; i < 1 << (22 - depth); i++)
                    {
                        s_seed += (uint)Count(Tree(depth));
                    }
                }
                return new double[1];
            default:
                for (int i = 0; i < 10000000; i++)
                {
                    s_seed += (uint)(new int[1 + i % 32].Length + i.ToString().Length);
                    s_sink = Chain(4);
                }
                return new double[1];
        }
    }

    static void Main(string[] arguments)
    {
        double[] times = Run(arguments[0]);
        double total = Now(false);
        string peak = File.ReadAllLines("/proc/self/status").First(line => line.StartsWith("VmHWM"));
        Console.WriteLine("{0:F1} {1:F0} {2}", times.Max(), total,
            long.Parse(new string(peak.Where(char.IsDigit).ToArray())) * 1024 / 1000000);
        if (arguments.Length > 1)
        {
            File.WriteAllLines(arguments[1], times.Select(time => time.ToString("F4")));
        }
    }
}
