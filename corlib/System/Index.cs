namespace System
{
    public struct Index : IEquatable<Index>
    {
        private readonly int _value; // Complemented if it counts from the end.

        public Index(int value, bool fromEnd = false)
        {
            Throw.IfNegative(value, nameof(value));
            _value = fromEnd ? ~value : value;
        }

        public static Index Start => new Index(0);
        public static Index End => new Index(0, true);
        public int Value => _value < 0 ? ~_value : _value;
        public bool IsFromEnd => _value < 0;

        public static implicit operator Index(int value) => new Index(value);
        public static Index FromStart(int value) => new Index(value);
        public static Index FromEnd(int value) => new Index(value, true);
        public int GetOffset(int length) => IsFromEnd ? length - ~_value : _value;
        public bool Equals(Index other) => _value == other._value;
        public override bool Equals(object value) => value is Index && Equals((Index)value);
        public override int GetHashCode() => _value;
        public override string ToString() => (IsFromEnd ? "^" : "") + Value.ToString();
    }
}
