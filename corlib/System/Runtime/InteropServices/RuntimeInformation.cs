namespace System.Runtime.InteropServices
{
    public static class RuntimeInformation
    {
        public static string FrameworkDescription => "clrkit";

        public static string OSDescription =>
            Environment.SystemName(SystemFact.Name) + " " + Environment.SystemName(SystemFact.Release);

        public static Architecture OSArchitecture => ProcessArchitecture;

        public static Architecture ProcessArchitecture => Environment.SystemName(SystemFact.Processor).StartsWith('a')
            ? (Environment.Is64BitProcess ? Architecture.Arm64 : Architecture.Arm) : Environment.Is64BitProcess
            ? Architecture.X64 : Architecture.X86;

        public static bool IsOSPlatform(OSPlatform osPlatform) => OperatingSystem.IsOSPlatform(osPlatform.ToString());
    }
}
