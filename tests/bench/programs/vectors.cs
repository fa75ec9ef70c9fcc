// Small structs of floats: particles that attract each other.
using System;

struct Vector
{
    public float X, Y, Z;

    public Vector(float x, float y, float z) { X = x; Y = y; Z = z; }

    public static Vector operator +(Vector a, Vector b) => new Vector(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
    public static Vector operator -(Vector a, Vector b) => new Vector(a.X - b.X, a.Y - b.Y, a.Z - b.Z);
    public static Vector operator *(Vector a, float k) => new Vector(a.X * k, a.Y * k, a.Z * k);
    public float Dot(Vector other) => X * other.X + Y * other.Y + Z * other.Z;
}

static class Vectors
{
    static Vector Pull(Vector from, Vector to)
    {
        Vector offset = to - from;
        float square = offset.Dot(offset) + 1;
        return offset * (1 / (square * (float)Math.Sqrt(square)));
    }

    static void Main()
    {
        var places = new Vector[100];
        var speeds = new Vector[places.Length];
        for (int i = 0; i < places.Length; i++)
            places[i] = new Vector(i % 5 * 40, i / 5 % 5 * 40, i / 25 * 40);

        for (int step = 0; step < 2000; step++)
        {
            for (int i = 0; i < places.Length; i++)
            {
                var force = new Vector();
                foreach (Vector other in places)
                    force += Pull(places[i], other);
                speeds[i] += force * 0.01f;
            }
            for (int i = 0; i < places.Length; i++)
                places[i] += speeds[i] * 0.01f;
        }
        Console.WriteLine((int)places[0].Dot(places[0]));
    }
}
