// After fork, parent and child each compile into code of their own.
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

static class Program
{
    [DllImport("libc")] static extern int fork();
    [DllImport("libc")] static extern int pipe(int[] ends);
    [DllImport("libc")] static extern IntPtr read(int descriptor, byte[] bytes, IntPtr count);
    [DllImport("libc")] static extern IntPtr write(int descriptor, byte[] bytes, IntPtr count);
    [DllImport("libc")] static extern int waitpid(int process, out int status, int options);
    [DllImport("libc")] static extern void _exit(int status);

    [MethodImpl(MethodImplOptions.NoInlining)] static int InParent() { return 11; }
    [MethodImpl(MethodImplOptions.NoInlining)] static int InChild() { return 22; }

    static void Main()
    {
        int[] ends = new int[2];
        byte[] token = new byte[1];
        int status;
        pipe(ends);
        write(ends[1], token, (IntPtr)1);
        read(ends[0], token, (IntPtr)1);

        int child = fork();
        if (child == 0)
        {
            read(ends[0], token, (IntPtr)1);
            int result = InChild();
            GC.Collect();
            _exit(result);
        }
        int before = InParent();
        write(ends[1], token, (IntPtr)1);
        waitpid(child, out status, 0);
        Console.WriteLine(before + " " + InParent() + " " + (status >> 8)); // expect: 11 11 22
    }
}
