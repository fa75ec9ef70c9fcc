// Interface calls, virtual calls and casts over a mixed collection.
using System;

interface IScored
{
    int Score(int round);
}

abstract class Piece : IScored
{
    public abstract int Weight { get; }
    public virtual int Score(int round) => Weight + round;
}

class Pawn : Piece
{
    public override int Weight => 1;
}

class Rook : Piece
{
    public override int Weight => 5;
    public override int Score(int round) => base.Score(round) * 2;
}

sealed class Clock : IScored
{
    int ticks;
    public int Score(int round) => ++ticks & round;
}

static class Dispatch
{
    static void Main()
    {
        var items = new IScored[60];
        for (int i = 0; i < items.Length; i++)
            items[i] = i % 3 == 0 ? new Pawn() : i % 3 == 1 ? new Rook() : (IScored)new Clock();

        long total = 0;
        for (int round = 0; round < 700000; round++)
        {
            foreach (IScored item in items)
            {
                total += item.Score(round);
                if (item is Piece piece)
                    total += piece.Weight;
            }
        }
        Console.WriteLine(total);
    }
}
