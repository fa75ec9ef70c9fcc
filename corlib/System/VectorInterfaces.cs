using System.Collections.Generic;

namespace System
{
    /// <summary>The engine gives a T[] the generic list interfaces through these methods, by name.</summary>
    internal static class VectorInterfaces<T>
    {
        public static IEnumerator<T> GetEnumerator(T[] array) => new ArraySegment<T>(array).GetEnumerator();
        public static int get_Count(T[] array) => array.Length;
        public static bool get_IsReadOnly(T[] array) => true;
        public static T get_Item(T[] array, int index) => array[Checked(array, index)];
        public static void set_Item(T[] array, int index, T value) => array[Checked(array, index)] = value;
        public static int IndexOf(T[] array, T item) => Array.IndexOf(array, item);
        public static bool Contains(T[] array, T item) => Array.IndexOf(array, item) >= 0;

        public static void CopyTo(T[] array, T[] destination, int index) =>
            Array.Copy(array, 0, destination, index, array.Length);

        public static void Add(T[] array, T item) => throw Throw.FixedSize();
        public static void Insert(T[] array, int index, T item) => throw Throw.FixedSize();
        public static bool Remove(T[] array, T item) => throw Throw.FixedSize();
        public static void RemoveAt(T[] array, int index) => throw Throw.FixedSize();
        public static void Clear(T[] array) => throw Throw.ReadOnly();

        private static int Checked(T[] array, int index)
        {
            if ((uint)index >= (uint)array.Length)
            {
                Throw.BadIndex();
            }
            return index;
        }
    }
}
