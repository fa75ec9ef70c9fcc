// A switch-driven stack machine, and 64-bit hashing.
using System;

sealed class Machine
{
    enum Code : byte { Push, Add, Mix, Copy, Swap, Drop, JumpUnlessZero, Stop }

    readonly long[] stack = new long[16];
    int top;
    ulong hash = 14695981039346656037;

    void Push(long value) => stack[top++] = value;
    long Pop() => stack[--top];

    void Run(int[] program)
    {
        for (int at = 0;;)
        {
            switch ((Code)program[at++])
            {
                case Code.Push: Push(program[at++]); break;
                case Code.Add: Push(Pop() + Pop()); break;
                case Code.Mix: hash = ((hash << 5 | hash >> 59) ^ (ulong)Pop() % 1000003) * 1099511628211; break;
                case Code.Copy: Push(stack[top - 1]); break;
                case Code.Swap: long first = Pop(), second = Pop(); Push(first); Push(second); break;
                case Code.Drop: top--; break;
                case Code.JumpUnlessZero: at = Pop() != 0 ? program[at] : at + 1; break;
                default: return;
            }
        }
    }

    static void Main()
    {
        var machine = new Machine();
        machine.Run(new[] { 0, 8000000, 3, 2, 0, 9, 4, 4, 5, 0, -1, 1, 3, 6, 2, 7 });
        Console.WriteLine(machine.hash);
    }
}
