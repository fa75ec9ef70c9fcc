using System.IO;
using System.Reflection;

namespace System
{
    public static class AppContext
    {
        public static string BaseDirectory =>
            Path.GetDirectoryName((Assembly.GetEntryAssembly() ?? typeof(object).Assembly).Location) + "/";
    }
}
