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

        public override string ToString() => ToString(false);

        /// <summary>As C# would write it, with a cast unless its place gives its type.</summary>
        internal string ToString(bool isTyped)
        {
            if (Value is IList<CustomAttributeTypedArgument> items)
            {
                Type element = ArgumentType.GetElementType();
                var texts = new List<CustomAttributeTypedArgument>(items)
                    .ConvertAll(item => item.ToString(element != typeof(object)));
                return $"new {(element.IsEnum ? element.FullName : element.Name)}[{items.Count}] {{ " +
                    string.Join(", ", texts) + " }";
            }
            return Value is string ? $"\"{Value}\"" : Value is char ? $"'{Value}'"
                : Value is Type type ? $"typeof({type.FullName})"
                : (isTyped ? "" : $"({(ArgumentType.IsEnum ? ArgumentType.FullName : ArgumentType.Name)})") +
                (Value ?? "null");
        }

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
