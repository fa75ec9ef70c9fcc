using System.Collections.Concurrent;
using System.Collections.Generic;
using System.IO;
using System.Reflection;

namespace System
{
    public static class AppContext
    {
        public static string BaseDirectory =>
            Path.GetDirectoryName((Assembly.GetEntryAssembly() ?? typeof(object).Assembly).Location) + "/";
        public static object GetData(string name) => Store.Values.GetValueOrDefault(name);
        public static void SetData(string name, object data) => Store.Values[name] = data;
        public static void SetSwitch(string switchName, bool isEnabled) => SetData(switchName, isEnabled);
        public static bool TryGetSwitch(string switchName, out bool isEnabled) =>
            bool.TryParse(GetData(switchName)?.ToString(), out isEnabled);

        private static class Store
        {
            public static readonly ConcurrentDictionary<string, object> Values =
                new ConcurrentDictionary<string, object>();
        }
    }
}
