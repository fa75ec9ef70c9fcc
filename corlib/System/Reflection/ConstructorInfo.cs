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
                return Coercion.Coerce(parameters[0], DeclaringType);
            }
            object instance = ((RuntimeType)DeclaringType).Allocate();
            Invoke(instance, invokeAttr, binder, parameters, culture);
            return instance;
        }
    }
}
