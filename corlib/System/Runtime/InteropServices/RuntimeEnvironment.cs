using System.IO;

namespace System.Runtime.InteropServices
{
    public static class RuntimeEnvironment
    {
        public static string GetRuntimeDirectory() => Path.GetDirectoryName(typeof(object).Assembly.Location) + "/";
    }
}
