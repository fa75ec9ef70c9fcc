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
            value is T ? (T)value : throw new ArgumentException("Object must be of type " + typeof(T).Name + ".");

        /// <summary>Casts what reaches a generic collection through an untyped interface.</summary>
        public static T UnlessElement<T>(object value)
        {
            if (value is T || (value == null && default(T) == null))
            {
                return (T)value;
            }
            Throw.IfNull(value, nameof(value));
            throw new ArgumentException("The value \"" + value + "\" is not of type \"" + typeof(T) +
                "\" and cannot be used in this generic collection.", nameof(value));
        }

        public static void Null(string name) => throw new ArgumentNullException(name);

        public static void Negative(string name, long value) =>
            ArgumentOutOfRangeException.ThrowIfNegative(value, name);

        public static void OutOfRange(string name) => throw new ArgumentOutOfRangeException(name);

        public static void BadIndex() =>
            throw new ArgumentOutOfRangeException("index",
            "Index was out of range. Must be non-negative and less than the size of the collection.");

        public static void IndexOutOfRange() => throw new IndexOutOfRangeException();
        public static void Argument(string message, string name = null) => throw new ArgumentException(message, name);
        public static void InvalidOperation(string message) => throw new InvalidOperationException(message);

        public static void Modified() =>
            throw new InvalidOperationException("Collection was modified; enumeration operation may not execute.");

        public static void ShortDestination() =>
            throw new ArgumentException("Destination is too short.", "destination");

        public static void ArrayTypeMismatch() => throw new ArrayTypeMismatchException();

        public static void KeyNotFound(object key) =>
            throw new KeyNotFoundException("The given key '" + key + "' was not present in the dictionary.");

        public static void DuplicateKey(object key) =>
            throw new ArgumentException("An item with the same key has already been added. Key: " + key);

        public static Exception ReadOnly() => new NotSupportedException("Collection is read-only.");
        public static Exception FixedSize() => new NotSupportedException("Collection was of a fixed size.");
        public static Exception NegativeCapacity() =>
            new ArgumentOutOfRangeException("capacity", "Non-negative number required.");

        public static Exception NoCurrent() =>
            new InvalidOperationException("Enumeration has either not started or has already finished.");

        public static Exception Overflow(string typeName) =>
            new OverflowException("Value was either too large or too small for " + typeName + ".");

        private static void BadSlice(int index, int count)
        {
            Throw.IfNegative(index, nameof(index));
            Throw.IfNegative(count, nameof(count));
            throw new ArgumentException(
                "Offset and length were out of bounds for the array or count is greater than " +
                "the number of elements from index to the end of the source collection.");
        }
    }
}
