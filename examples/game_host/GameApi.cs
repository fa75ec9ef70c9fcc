// What the game offers to scripts. game.c implements it, or the build fails.
using System.Runtime.CompilerServices;

namespace Game
{
    public struct Vector
    {
        public float X, Y;
    }

    public static class World
    {
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern Vector MovePlayer(Vector step);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void Say(string text);
    }
}
