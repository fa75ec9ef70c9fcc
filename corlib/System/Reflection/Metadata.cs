using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace System.Reflection
{
    /// <summary>Reads a module's tables. A row that does not exist reads as zero.</summary>
    internal static unsafe class Metadata
    {
        public static int Token(Column column, int row) => ((int)column >> 8 << 24) | row;

        public static List<int> Search(IntPtr module, Column column, int target)
        {
            var rows = new List<int>();
            for (int row = 0; (row = NextMatch(module, column, target, row)) != 0;)
            {
                rows.Add(row);
            }
            return rows;
        }

        public static List<int> Members(IntPtr module, Column list, int owner)
        {
            var rows = new List<int>();
            for (int row; (row = ListAt(module, list, owner, rows.Count)) != 0;)
            {
                rows.Add(row);
            }
            return rows;
        }

        public static ReadOnlySpan<byte> Bytes(IntPtr module, Column column, int row)
        {
            byte* bytes = Blob(module, column, row, out int size);
            return new ReadOnlySpan<byte>(bytes, size);
        }

        public static ulong ConstantBits(IntPtr module, int owner)
        {
            ReadOnlySpan<byte> bytes =
                Bytes(module, Column.ConstantValue, NextMatch(module, Column.ConstantParent, owner, 0));
            ulong bits = 0;
            for (int i = bytes.Length - 1; i >= 0; i--)
            {
                bits = bits << 8 | bytes[i];
            }
            return bits;
        }

        public static object Constant(IntPtr module, int owner)
        {
            int row = NextMatch(module, Column.ConstantParent, owner, 0);
            var kind = (Element)(Cell(module, Column.ConstantType, row) & 0xFF);
            if (kind == Element.String)
            {
                return new string(MemoryMarshal.Cast<byte, char>(Bytes(module, Column.ConstantValue, row)));
            }
            ulong bits = ConstantBits(module, owner);
            return kind >= Element.Boolean && kind <= Element.R8 ? NativeType.Box(NativeType.Simple(kind), &bits)
                : null;
        }

        /// <summary>Returns a number, or the token that the cell refers to.</summary>
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int Cell(IntPtr module, Column column, int row);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern string Text(IntPtr module, Column column, int row);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int RowCount(IntPtr module, Column column);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int NextMatch(IntPtr module, Column column, int target, int previous);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern bool HasAttribute(IntPtr module, int owner, string space, string name);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern IntPtr ResolveType(IntPtr module, int token, IntPtr type, IntPtr method);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern IntPtr ResolveMethod(IntPtr module, int token);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern IntPtr ResolveField(IntPtr module, int token);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern byte* Blob(IntPtr module, Column column, int row, out int size);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern int ListAt(IntPtr module, Column list, int owner, int index);
    }
}
