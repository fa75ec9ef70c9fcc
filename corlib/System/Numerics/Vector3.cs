using System.Globalization;

namespace System.Numerics
{
    public struct Vector3 : IEquatable<Vector3>, IFormattable
    {
        public float X;
        public float Y;
        public float Z;

        public Vector3(float value) : this(value, value, value) { }
        public Vector3(Vector2 value, float z) : this(value.X, value.Y, z) { }

        public Vector3(float x, float y, float z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        public static Vector3 Zero => default(Vector3);
        public static Vector3 One => new Vector3(1);
        public static Vector3 UnitX => new Vector3(1, 0, 0);
        public static Vector3 UnitY => new Vector3(0, 1, 0);
        public static Vector3 UnitZ => new Vector3(0, 0, 1);

        public static bool operator ==(Vector3 left, Vector3 right) =>
            left.X == right.X && left.Y == right.Y && left.Z == right.Z;
        public static bool operator !=(Vector3 left, Vector3 right) => !(left == right);
        public static Vector3 operator -(Vector3 value) => new Vector3(-value.X, -value.Y, -value.Z);
        public static Vector3 operator +(Vector3 left, Vector3 right) =>
            new Vector3(left.X + right.X, left.Y + right.Y, left.Z + right.Z);
        public static Vector3 operator -(Vector3 left, Vector3 right) =>
            new Vector3(left.X - right.X, left.Y - right.Y, left.Z - right.Z);
        public static Vector3 operator *(Vector3 left, Vector3 right) =>
            new Vector3(left.X * right.X, left.Y * right.Y, left.Z * right.Z);
        public static Vector3 operator /(Vector3 left, Vector3 right) =>
            new Vector3(left.X / right.X, left.Y / right.Y, left.Z / right.Z);
        public static Vector3 operator *(Vector3 left, float right) => left * new Vector3(right);
        public static Vector3 operator *(float left, Vector3 right) => right * left;
        public static Vector3 operator /(Vector3 left, float right) => left / new Vector3(right);

        public static Vector3 Add(Vector3 left, Vector3 right) => left + right;
        public static Vector3 Subtract(Vector3 left, Vector3 right) => left - right;
        public static Vector3 Multiply(Vector3 left, Vector3 right) => left * right;
        public static Vector3 Multiply(Vector3 left, float right) => left * right;
        public static Vector3 Multiply(float left, Vector3 right) => left * right;
        public static Vector3 Divide(Vector3 left, Vector3 right) => left / right;
        public static Vector3 Divide(Vector3 left, float right) => left / right;
        public static Vector3 Negate(Vector3 value) => -value;
        public static Vector3 Abs(Vector3 value) =>
            new Vector3(MathF.Abs(value.X), MathF.Abs(value.Y), MathF.Abs(value.Z));
        public static Vector3 SquareRoot(Vector3 value) =>
            new Vector3(MathF.Sqrt(value.X), MathF.Sqrt(value.Y), MathF.Sqrt(value.Z));
        public static Vector3 Min(Vector3 value1, Vector3 value2) =>
            new Vector3(MathF.Min(value1.X, value2.X), MathF.Min(value1.Y, value2.Y), MathF.Min(value1.Z, value2.Z));
        public static Vector3 Max(Vector3 value1, Vector3 value2) =>
            new Vector3(MathF.Max(value1.X, value2.X), MathF.Max(value1.Y, value2.Y), MathF.Max(value1.Z, value2.Z));
        public static Vector3 Clamp(Vector3 value1, Vector3 min, Vector3 max) => Min(Max(value1, min), max);
        public static Vector3 Lerp(Vector3 value1, Vector3 value2, float amount) => new Vector3(float.Lerp(value1.X,
            value2.X, amount), float.Lerp(value1.Y, value2.Y, amount), float.Lerp(value1.Z, value2.Z, amount));
        public static float Dot(Vector3 value1, Vector3 value2) =>
            value1.X * value2.X + value1.Y * value2.Y + value1.Z * value2.Z;
        public static float Distance(Vector3 value1, Vector3 value2) => (value1 - value2).Length();
        public static float DistanceSquared(Vector3 value1, Vector3 value2) => (value1 - value2).LengthSquared();
        public static Vector3 Normalize(Vector3 value) => value / value.Length();
        public static Vector3 Reflect(Vector3 vector, Vector3 normal) => vector - 2 * Dot(vector, normal) * normal;
        public static Vector3 Cross(Vector3 vector1, Vector3 vector2) =>
            new Vector3(vector1.Y * vector2.Z - vector1.Z * vector2.Y, vector1.Z * vector2.X - vector1.X * vector2.Z,
            vector1.X * vector2.Y - vector1.Y * vector2.X);

        public float Length() => MathF.Sqrt(LengthSquared());
        public float LengthSquared() => Dot(this, this);
        public bool Equals(Vector3 other) => X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z);
        public override bool Equals(object obj) => obj is Vector3 && Equals((Vector3)obj);
        public override int GetHashCode() => HashCode.Combine(X, Y, Z);
        public override string ToString() => ToString(null, null);
        public string ToString(string format) => ToString(format, null);
        public string ToString(string format, IFormatProvider formatProvider) =>
            "<" + string.Join(NumberFormatInfo.GetInstance(formatProvider).NumberGroupSeparator + " ",
            Array.ConvertAll(new[] { X, Y, Z }, part => part.ToString(format, formatProvider))) + ">";
    }
}
