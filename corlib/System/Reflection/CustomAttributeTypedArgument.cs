using System.Collections.Generic;
using System.Collections.ObjectModel;

namespace System.Reflection
{
    public struct CustomAttributeTypedArgument
    {
        internal CustomAttributeTypedArgument(Type type, object value)
        {
            ArgumentType = type == typeof(object) ? value?.GetType() ?? type : type;
            Value = value is Enum ? ((Enum)value).Underlying : value;
            if (value is Array)
            {
                Value = new ReadOnlyCollection<CustomAttributeTypedArgument>(Items((Array)value));
            }
        }

        public Type ArgumentType { get; }
        public object Value { get; }

        private static List<CustomAttributeTypedArgument> Items(Array array)
        {
            var items = new List<CustomAttributeTypedArgument>();
            foreach (object item in array)
            {
                items.Add(new CustomAttributeTypedArgument(array.GetType().GetElementType(), item));
            }
            return items;
        }
    }
}
