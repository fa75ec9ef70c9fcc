using System.Collections.Generic;

namespace System.Collections
{
    /// <summary>What every collection's CopyTo does.</summary>
    internal static class Copier
    {
        public static void Copy<T>(IEnumerable<T> items, int count, T[] array, int index)
        {
            Check(count, array, index);
            foreach (T item in items)
            {
                array[index++] = item;
            }
        }

        public static void CopyUntyped(IEnumerable items, int count, Array array, int index)
        {
            Check(count, array, index);
            if (array.Rank != 1)
            {
                Throw.Argument("The destination has to be an array of one dimension.", nameof(array));
            }
            foreach (object item in items)
            {
                array.SetValue(item, index++);
            }
        }

        private static void Check(int count, Array array, int index)
        {
            Throw.IfNull(array, nameof(array));
            Throw.IfNegative(index, nameof(index));
            if (array.Length - index < count)
            {
                Throw.Argument("The array has too little room after the index for the collection's items.");
            }
        }
    }
}
