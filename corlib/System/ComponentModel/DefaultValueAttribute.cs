namespace System.ComponentModel
{
    [AttributeUsage(AttributeTargets.All)]
    public class DefaultValueAttribute : Attribute
    {
        public DefaultValueAttribute(object value)
        {
            Value = value;
        }

        public DefaultValueAttribute(bool value)
        {
            Value = value;
        }

        public DefaultValueAttribute(char value)
        {
            Value = value;
        }

        public DefaultValueAttribute(int value)
        {
            Value = value;
        }

        public DefaultValueAttribute(long value)
        {
            Value = value;
        }

        public DefaultValueAttribute(double value)
        {
            Value = value;
        }

        public DefaultValueAttribute(string value)
        {
            Value = value;
        }

        public object Value { get; }
    }
}
