// Change this, build again, and the running game picks it up on its next frame.
using Game;

public static class Rules
{
    static int frames;

    public static void Update(float seconds)
    {
        Vector place = World.MovePlayer(new Vector { X = 4 * seconds });
        World.Say($"frame {++frames}: walking, at {place.X}");
    }
}
