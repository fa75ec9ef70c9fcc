using System.Collections.Generic;

namespace System.Runtime.Serialization
{
    /// <summary>Lets types that implement ISerializable load and run. There is no formatter.</summary>
    public sealed class SerializationInfo
    {
        private readonly Dictionary<string, object> _values = new Dictionary<string, object>();

        internal SerializationInfo() { }

        public void AddValue(string name, object value) => _values.Add(name, value);
        public void AddValue(string name, object value, Type type) => _values.Add(name, value);
        public void AddValue(string name, int value) => _values.Add(name, value);
        public object GetValue(string name, Type type) => _values[name];
        public string GetString(string name) => (string)_values[name];
        public int GetInt32(string name) => (int)_values[name];
    }
}
