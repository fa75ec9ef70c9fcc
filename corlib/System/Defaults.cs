using System.Collections;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace System
{
    /// <summary>The default comparers as static methods. Their tests of T fold, which leaves one direct
    /// call.</summary>
    internal static class Defaults
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static bool AreEqual<T>(T x, T y)
        {
            if (RuntimeHelpers.IsEnum<T>())
            {
                return Enum.BitsOf(x) == Enum.BitsOf(y);
            }
            if (!RuntimeHelpers.IsValueType<T>() && (x == null || y == null))
            {
                return x == null && y == null;
            }
            return RuntimeHelpers.IsAssignable<T, IEquatable<T>>() ? Unconstrained.AreEqual(x, y) : x.Equals(y);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static int Hash<T>(T value)
        {
            if (RuntimeHelpers.IsEnum<T>())
            {
                return Enum.HashOf(value);
            }
            return !RuntimeHelpers.IsValueType<T>() && value == null ? 0 : value.GetHashCode();
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static int Compare<T>(T x, T y)
        {
            if (!RuntimeHelpers.IsAssignable<T, IComparable<T>>())
            {
                return Comparer.CompareObjects(x, y);
            }
            if (!RuntimeHelpers.IsValueType<T>() && (x == null || y == null))
            {
                return (x == null ? 0 : 1) - (y == null ? 0 : 1);
            }
            return Unconstrained.Compare(x, y);
        }

        public static string Format<T>(T value, string format, IFormatProvider provider)
        {
            if (value == null)
            {
                return null;
            }
            if (RuntimeHelpers.IsAssignable<T, IFormattable>())
            {
                return Unconstrained.Format(value, format, provider);
            }
            return value is IFormattable ? ((IFormattable)value).ToString(format, provider) : value.ToString();
        }

        /// <summary>Uses comparer, or the default one if that is null.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static bool AreEqual<T>(T x, T y, IEqualityComparer<T> comparer) =>
            comparer == null ? AreEqual(x, y) : comparer.Equals(x, y);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static int Compare<T>(T x, T y, IComparer<T> comparer) =>
            comparer == null ? Compare(x, y) : comparer.Compare(x, y);

        public static bool IsElement<T>(object value) => value is T || (value == null && default(T) == null);
    }
}
