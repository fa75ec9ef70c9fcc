using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace System
{
    /// <summary>Raises exceptions out of line, so that the methods that check stay small enough to inline.</summary>
    internal static class Throw
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void IfNull(object value, string name)
        {
            if (value == null)
            {
                Null(name);
            }
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static T NotNull<T>(T value, string name)
        {
            if (value == null)
            {
                Null(name);
            }
            return value;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void IfNegative(long value, string name)
        {
            if (value < 0)
            {
                Negative(name, value);
            }
        }

        /// <summary>Checks a slice in the way of strings and spans, which blame every fault on a range.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void IfOutside(int length, int startIndex, int count)
        {
            if ((ulong)(uint)startIndex + (uint)count > (uint)length)
            {
                OutOfRange((uint)startIndex > (uint)length ? "startIndex" : "count");
            }
        }

        /// <summary>Checks a slice in the way of collections, where one that is too long is an
        /// ArgumentException.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void IfBadSlice(int length, int index, int count)
        {
            if ((ulong)(uint)index + (uint)count > (uint)length)
            {
                BadSlice(index, count);
            }
        }

        /// <summary>Checks the count items that end at startIndex, for a search that goes backwards.</summary>
        public static void IfOutsideBackwards(int length, int startIndex, int count)
        {
            if (length != 0 && startIndex < 0)
            {
                OutOfRange(nameof(startIndex));
            }
            IfOutside(length, startIndex + 1 - count, count);
        }

        public static T UnlessOfType<T>(object value) =>
            value is T ? (T)value : throw new ArgumentException("The object has to be a " + typeof(T).Name + ".");

        /// <summary>Casts what reaches a generic collection through an untyped interface.</summary>
        public static T UnlessElement<T>(object value)
        {
            if (value is T || (value == null && default(T) == null))
            {
                return (T)value;
            }
            Throw.IfNull(value, nameof(value));
            throw new ArgumentException("The collection cannot hold \"" + value + "\", which is not a \"" + typeof(T) +
                "\".", nameof(value));
        }

        public static void Null(string name) => throw new ArgumentNullException(name);

        public static void Negative(string name, long value) =>
            ArgumentOutOfRangeException.ThrowIfNegative(value, name);

        public static void OutOfRange(string name) => throw new ArgumentOutOfRangeException(name);

        public static void BadIndex() =>
            throw new ArgumentOutOfRangeException("index",
            "The index is negative or past the last item.");

        public static void IndexOutOfRange() => throw new IndexOutOfRangeException();
        public static void Argument(string message, string name = null) => throw new ArgumentException(message, name);
        public static void InvalidOperation(string message) => throw new InvalidOperationException(message);

        public static void Modified() =>
            throw new InvalidOperationException("The collection changed while it was being enumerated.");

        public static void ShortDestination() =>
            throw new ArgumentException("The destination has too little room.", "destination");

        public static void ArrayTypeMismatch() => throw new ArrayTypeMismatchException();

        public static void KeyNotFound(object key) =>
            throw new KeyNotFoundException("The dictionary has no key '" + key + "'.");

        public static void DuplicateKey(object key) =>
            throw new ArgumentException("The dictionary already has the key '" + key + "'.");

        public static Exception ReadOnly() => new NotSupportedException("The collection cannot be changed.");
        public static Exception FixedSize() => new NotSupportedException("The collection cannot grow or shrink.");
        public static Exception NegativeCapacity() =>
            new ArgumentOutOfRangeException("capacity", "The capacity is negative.");

        public static Exception NoCurrent() =>
            new InvalidOperationException("The enumerator is not at an item.");

        public static Exception Overflow(string typeName) =>
            new OverflowException("The value does not fit in " + typeName + ".");

        private static void BadSlice(int index, int count)
        {
            Throw.IfNegative(index, nameof(index));
            Throw.IfNegative(count, nameof(count));
            throw new ArgumentException(
                "The index and count run past the end of the collection.");
        }
    }
}
