namespace System
{
    [Serializable]
    public struct Nullable<T> where T : struct
    {
        private readonly bool _hasValue;
        private T _value;

        public Nullable(T value)
        {
            _hasValue = true;
            _value = value;
        }

        public bool HasValue => _hasValue;

        public T Value
        {
            get
            {
                if (!_hasValue)
                {
                    Throw.InvalidOperation("The nullable value is null.");
                }
                return _value;
            }
        }

        public static implicit operator T?(T value) => new T?(value);
        public static explicit operator T(T? value) => value.Value;
        public T GetValueOrDefault() => _value;
        public T GetValueOrDefault(T defaultValue) => _hasValue ? _value : defaultValue;
        public override bool Equals(object other) => _hasValue ? other != null && _value.Equals(other) : other == null;
        public override int GetHashCode() => _hasValue ? _value.GetHashCode() : 0;
        public override string ToString() => _hasValue ? _value.ToString() : "";

        // The engine calls these for box and unbox.any.
        internal static object Box(T? value) => value._hasValue ? (object)value._value : null;

        // A plain cast would also take an enum for its number, or a number for an enum.
        internal static T? Unbox(object value) => value is T ? new T?((T)value) : value == null ? default(T?)
            : throw Nullable.Mismatch(value, typeof(T));
    }

    public static class Nullable
    {
        public static int Compare<T>(T? n1, T? n2) where T : struct =>
            n1.HasValue && n2.HasValue ? Defaults.Compare(n1.Value, n2.Value) : n1.HasValue.CompareTo(n2.HasValue);

        public static bool Equals<T>(T? n1, T? n2) where T : struct =>
            n1.HasValue == n2.HasValue && (!n1.HasValue || Defaults.AreEqual(n1.Value, n2.Value));

        public static Type GetUnderlyingType(Type nullableType) =>
            Throw.NotNull(nullableType, nameof(nullableType)).IsConstructedGenericType &&
            nullableType.GetGenericTypeDefinition() == typeof(Nullable<>) ? nullableType.GetGenericArguments()[0]
            : null;

        internal static Exception Mismatch(object value, Type wanted) =>
            new InvalidCastException("A " + value.GetType() + " is not a nullable " + wanted + ".");
    }
}
