namespace System
{
    public sealed class OperatingSystem
    {
        public OperatingSystem(PlatformID platform, Version version)
        {
            Platform = platform;
            Version = Throw.NotNull(version, nameof(version));
        }

        public PlatformID Platform { get; }
        public Version Version { get; }
        public string VersionString => Platform + " " + Version;

        public static bool IsOSPlatform(string platform) => Throw.NotNull(platform,
            nameof(platform)).Equals(Environment.SystemName(SystemFact.Name), StringComparison.OrdinalIgnoreCase);

        public static bool IsLinux() => IsOSPlatform("Linux");
        public static bool IsWindows() => IsOSPlatform("Windows");
        public static bool IsMacOS() => IsOSPlatform("Darwin");
        public static bool IsFreeBSD() => IsOSPlatform("FreeBSD");
        public static bool IsAndroid() => IsOSPlatform("Android");
        public static bool IsBrowser() => IsOSPlatform("Browser");
        public override string ToString() => VersionString;
    }
}
