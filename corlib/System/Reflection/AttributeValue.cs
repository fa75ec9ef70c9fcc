namespace System.Reflection
{
    /// <summary>One argument of an attribute, or one item of an array, as the engine has decoded it. An array's items
    /// follow it. Texts are UTF-8.</summary>
    internal unsafe struct AttributeValue
    {
        public ulong Bits;
        public byte* Text;

        /// <summary>The field or property that a named argument sets.</summary>
        public byte* Name;

        /// <summary>Null if the constructor's signature gives the enum's type.</summary>
        public byte* EnumName;

        /// <summary>The bytes in Text, or the items in an array.</summary>
        public int Count;
        public int NameSize;
        public int EnumNameSize;

        /// <summary>For an array, these two describe the items.</summary>
        public AttributeValueKind Kind;
        public Element Element;
        public bool IsArray;
        public bool IsNull;
        public bool IsProperty;
    }
}
