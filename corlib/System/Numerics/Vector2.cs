using System.Globalization;

namespace System.Numerics
{
    public struct Vector2 : IEquatable<Vector2>, IFormattable
    {
        public float X;
        public float Y;

        public Vector2(float value) : this(value, value) { }

        public Vector2(float x, float y)
        {
            X = x;
            Y = y;
        }

        public static Vector2 Zero => default(Vector2);
        public static Vector2 One => new Vector2(1);
        public static Vector2 UnitX => new Vector2(1, 0);
        public static Vector2 UnitY => new Vector2(0, 1);

        public static bool operator ==(Vector2 left, Vector2 right) => left.X == right.X && left.Y == right.Y;
        public static bool operator !=(Vector2 left, Vector2 right) => !(left == right);
        public static Vector2 operator -(Vector2 value) => new Vector2(-value.X, -value.Y);
        public static Vector2 operator +(Vector2 left, Vector2 right) =>
            new Vector2(left.X + right.X, left.Y + right.Y);
        public static Vector2 operator -(Vector2 left, Vector2 right) =>
            new Vector2(left.X - right.X, left.Y - right.Y);
        public static Vector2 operator *(Vector2 left, Vector2 right) =>
            new Vector2(left.X * right.X, left.Y * right.Y);
        public static Vector2 operator /(Vector2 left, Vector2 right) =>
            new Vector2(left.X / right.X, left.Y / right.Y);
        public static Vector2 operator *(Vector2 left, float right) => left * new Vector2(right);
        public static Vector2 operator *(float left, Vector2 right) => right * left;
        public static Vector2 operator /(Vector2 left, float right) => left / new Vector2(right);

        public static Vector2 Add(Vector2 left, Vector2 right) => left + right;
        public static Vector2 Subtract(Vector2 left, Vector2 right) => left - right;
        public static Vector2 Multiply(Vector2 left, Vector2 right) => left * right;
        public static Vector2 Multiply(Vector2 left, float right) => left * right;
        public static Vector2 Multiply(float left, Vector2 right) => left * right;
        public static Vector2 Divide(Vector2 left, Vector2 right) => left / right;
        public static Vector2 Divide(Vector2 left, float right) => left / right;
        public static Vector2 Negate(Vector2 value) => -value;
        public static Vector2 Abs(Vector2 value) => new Vector2(MathF.Abs(value.X), MathF.Abs(value.Y));
        public static Vector2 SquareRoot(Vector2 value) => new Vector2(MathF.Sqrt(value.X), MathF.Sqrt(value.Y));
        public static Vector2 Min(Vector2 value1, Vector2 value2) =>
            new Vector2(MathF.Min(value1.X, value2.X), MathF.Min(value1.Y, value2.Y));
        public static Vector2 Max(Vector2 value1, Vector2 value2) =>
            new Vector2(MathF.Max(value1.X, value2.X), MathF.Max(value1.Y, value2.Y));
        public static Vector2 Clamp(Vector2 value1, Vector2 min, Vector2 max) => Min(Max(value1, min), max);
        public static Vector2 Lerp(Vector2 value1, Vector2 value2, float amount) =>
            new Vector2(float.Lerp(value1.X, value2.X, amount), float.Lerp(value1.Y, value2.Y, amount));
        public static float Dot(Vector2 value1, Vector2 value2) => value1.X * value2.X + value1.Y * value2.Y;
        public static float Distance(Vector2 value1, Vector2 value2) => (value1 - value2).Length();
        public static float DistanceSquared(Vector2 value1, Vector2 value2) => (value1 - value2).LengthSquared();
        public static Vector2 Normalize(Vector2 value) => value / value.Length();
        public static Vector2 Reflect(Vector2 vector, Vector2 normal) => vector - 2 * Dot(vector, normal) * normal;

        public float Length() => MathF.Sqrt(LengthSquared());
        public float LengthSquared() => Dot(this, this);
        public bool Equals(Vector2 other) => X.Equals(other.X) && Y.Equals(other.Y);
        public override bool Equals(object obj) => obj is Vector2 && Equals((Vector2)obj);
        public override int GetHashCode() => HashCode.Combine(X, Y);
        public override string ToString() => ToString(null, null);
        public string ToString(string format) => ToString(format, null);
        public string ToString(string format, IFormatProvider formatProvider) =>
            "<" + string.Join(NumberFormatInfo.GetInstance(formatProvider).NumberGroupSeparator + " ",
            Array.ConvertAll(new[] { X, Y }, part => part.ToString(format, formatProvider))) + ">";
    }
}
