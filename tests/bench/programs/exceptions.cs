// Throwing through frames with finally blocks, and try blocks that never throw.
using System;

static class Exceptions
{
    static long cleanups;

    static int Descend(int depth, int round)
    {
        try
        {
            if (depth > 0)
                return Descend(depth - 1, round) + 1;
            if (round % 200 == 0)
                throw new InvalidOperationException("no way down");
            return round;
        }
        finally
        {
            cleanups++;
        }
    }

    static void Main()
    {
        long total = 0;
        for (int round = 0; round < 6000000; round++)
        {
            try
            {
                total += Descend(4, round);
            }
            catch (InvalidOperationException error) when (error.Message.Length > 0)
            {
                total--;
            }
        }
        Console.WriteLine(total + cleanups);
    }
}
