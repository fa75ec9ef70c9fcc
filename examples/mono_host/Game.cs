using System;
using System.Runtime.CompilerServices;

namespace Game
{
    public struct Vec3
    {
        public float X, Y, Z;
    }

    public static class Physics
    {
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern Vec3 Step(Vec3 position, float seconds);

        static Vec3 start;

        public static void Place(Vec3 position)
        {
            start = position;
        }

        static void Main()
        {
            Console.WriteLine("height: " + Step(start, 2).Y);
        }
    }
}
