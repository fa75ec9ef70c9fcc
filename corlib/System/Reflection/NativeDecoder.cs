using System.Runtime.CompilerServices;

namespace System.Reflection
{
    /// <summary>The engine's parsers. Each fills as much of an array as there is room for, and returns how many items
    /// there are, or a negative number if the input is malformed.</summary>
    internal static unsafe class NativeDecoder
    {
        /// <summary>The words of the parts are written to words, which is as long as the text.</summary>
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int TypeName(byte* text, int size, byte* words, NamePart* parts, int capacity);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int Attribute(IntPtr module, int token, AttributeValue* values, int capacity);
    }
}
