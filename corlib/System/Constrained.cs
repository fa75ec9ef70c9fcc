namespace System
{
    /// <summary>What generic code may do with a type argument once it has tested for the interface.</summary>
    internal static class Constrained
    {
        public static bool AreEqual<T>(T x, T y) where T : IEquatable<T> => x.Equals(y);
        public static int Compare<T>(T x, T y) where T : IComparable<T> => x.CompareTo(y);

        public static string Format<T>(T value, string format, IFormatProvider provider) where T : IFormattable =>
            value.ToString(format, provider);
    }
}
