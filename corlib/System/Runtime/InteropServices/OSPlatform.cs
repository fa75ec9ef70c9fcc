namespace System.Runtime.InteropServices
{
    public struct OSPlatform : IEquatable<OSPlatform>
    {
        private readonly string _name;

        private OSPlatform(string name) => _name = name;

        public static OSPlatform Linux => Create("Linux");
        public static OSPlatform Windows => Create("Windows");
        public static OSPlatform OSX => Create("OSX");
        public static OSPlatform FreeBSD => Create("FreeBSD");

        public static bool operator ==(OSPlatform left, OSPlatform right) => left._name == right._name;
        public static bool operator !=(OSPlatform left, OSPlatform right) => left._name != right._name;

        public static OSPlatform Create(string osPlatform) =>
            new OSPlatform(Throw.NotNull(osPlatform, nameof(osPlatform)).ToUpperInvariant());

        public bool Equals(OSPlatform other) => this == other;
        public override bool Equals(object obj) => obj is OSPlatform && this == (OSPlatform)obj;
        public override int GetHashCode() => ToString().GetHashCode();
        public override string ToString() => _name ?? "";
    }
}
