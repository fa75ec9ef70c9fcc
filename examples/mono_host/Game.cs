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

        static void Main()
        {
            Console.WriteLine("height: " + Step(new Vec3 { Y = 100 }, 2).Y);
        }
    }
}
