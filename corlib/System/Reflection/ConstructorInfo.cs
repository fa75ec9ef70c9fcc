using System.Globalization;

namespace System.Reflection
{
    public abstract class ConstructorInfo : MethodBase
    {
        public static readonly string ConstructorName = ".ctor";
        public static readonly string TypeConstructorName = ".cctor";

        internal ConstructorInfo(IntPtr handle) : base(handle) { }

        public override MemberTypes MemberType => MemberTypes.Constructor;
        internal override bool IsInherited => false;

        public static bool operator ==(ConstructorInfo left, ConstructorInfo right) => (object)left == (object)right;
        public static bool operator !=(ConstructorInfo left, ConstructorInfo right) => (object)left != (object)right;
        public object Invoke(object[] parameters) => Invoke(BindingFlags.Default, null, parameters, null);

        public object Invoke(BindingFlags invokeAttr, Binder binder, object[] parameters, CultureInfo culture)
        {
            if (DeclaringType == typeof(string))
            {
                return typeof(string).GetMethod("Construct", BindingFlags.NonPublic | BindingFlags.Static, null,
                    ParameterTypes, null).Invoke(null, invokeAttr, binder, parameters, culture);
            }
            if (Nullable.GetUnderlyingType(DeclaringType) != null)
            {
                return Arguments(parameters)[0];
            }
            if (DeclaringType.BaseType == typeof(MulticastDelegate))
            {
                object[] parts = Arguments(parameters);
                return DelegateBinder.Construct(DeclaringType, parts[0], (IntPtr)parts[1]);
            }
            if (DeclaringType.IsArray)
            {
                return NewArray(DeclaringType, Array.ConvertAll(Arguments(parameters), number => (int)number));
            }
            object instance = ((RuntimeType)DeclaringType).Allocate();
            Invoke(instance, invokeAttr, binder, parameters, culture);
            return instance;
        }

        /// <summary>The numbers are lengths, pairs of a lower bound and a length, or for a vector of vectors a length
        /// for each level (ECMA-335 II.14.2).</summary>
        private static Array NewArray(Type type, ReadOnlySpan<int> numbers)
        {
            Type element = type.GetElementType();
            if (type.IsSZArray)
            {
                Array vector = Array.CreateInstance(element, numbers[0]);
                for (int i = 0; numbers.Length > 1 && i < vector.Length; i++)
                {
                    vector.SetValue(NewArray(element, numbers.Slice(1)), i);
                }
                return vector;
            }
            var bounds = new int[type.GetArrayRank()];
            var lengths = new int[bounds.Length];
            bool hasBounds = numbers.Length > bounds.Length;
            for (int i = 0; i < bounds.Length; i++)
            {
                bounds[i] = hasBounds ? numbers[2 * i] : 0;
                lengths[i] = numbers[hasBounds ? 2 * i + 1 : i];
            }
            return Array.CreateInstance(element, lengths, bounds);
        }
    }
}
