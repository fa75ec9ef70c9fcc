// Loops over vectors, jagged arrays and a rectangular array.
using System;

static class Arrays
{
    static int CountPrimes(int limit)
    {
        var isComposite = new bool[limit];
        int count = 0;
        for (int i = 2; i < limit; i++)
        {
            if (isComposite[i])
                continue;
            count++;
            for (int j = i * 2; j < limit; j += i)
                isComposite[j] = true;
        }
        return count;
    }

    static double Square(int size)
    {
        var matrix = new double[size][];
        for (int i = 0; i < size; i++)
        {
            matrix[i] = new double[size];
            for (int j = 0; j < size; j++)
                matrix[i][j] = (i * 7 + j) % 13;
        }

        double total = 0;
        for (int i = 0; i < size; i++)
            for (int j = 0; j < size; j++)
                for (int k = 0; k < size; k++)
                    total += matrix[i][k] * matrix[k][j];
        return total;
    }

    static int EditDistance(int size)
    {
        var costs = new int[size + 1, size + 1];
        for (int i = 0; i <= size; i++)
            costs[i, 0] = costs[0, i] = i;
        for (int i = 1; i <= size; i++)
            for (int j = 1; j <= size; j++)
                costs[i, j] = Math.Min(Math.Min(costs[i - 1, j], costs[i, j - 1]) + 1,
                                       costs[i - 1, j - 1] + (i % 7 == j % 5 ? 0 : 1));
        return costs[size, size];
    }

    static void Main()
    {
        long total = 0;
        for (int round = 0; round < 20; round++)
            total += CountPrimes(1000000) + (long)Square(130) + EditDistance(700);
        Console.WriteLine(total);
    }
}
