using System.Runtime.CompilerServices;

namespace System
{
    /// <summary>The methods of <see cref="Constrained"/> without their constraints. The engine joins the
    /// two.</summary>
    internal static class Unconstrained
    {
        [Intrinsic]
        public static extern bool AreEqual<T>(T x, T y);

        [Intrinsic]
        public static extern int Compare<T>(T x, T y);

        [Intrinsic]
        public static extern string Format<T>(T value, string format, IFormatProvider provider);
    }
}
