namespace System
{
    [Serializable]
    public sealed class Version : ICloneable, IComparable, IComparable<Version>, IEquatable<Version>, ISpanFormattable
    {
        public Version() : this(0, 0) { }

        public Version(int major, int minor)
        {
            Throw.IfNegative(major, nameof(major));
            Throw.IfNegative(minor, nameof(minor));
            Major = major;
            Minor = minor;
        }

        public Version(int major, int minor, int build) : this(major, minor)
        {
            Throw.IfNegative(build, nameof(build));
            Build = build;
        }

        public Version(int major, int minor, int build, int revision) : this(major, minor, build)
        {
            Throw.IfNegative(revision, nameof(revision));
            Revision = revision;
        }

        public Version(string version)
        {
            string[] texts = Throw.NotNull(version, nameof(version)).Split('.');
            if (texts.Length < 2 || texts.Length > 4)
            {
                Throw.Argument("A version has two, three or four numbers.", "input");
            }
            int[] parts = Array.ConvertAll(texts, int.Parse);
            if (Array.Exists(parts, part => part < 0))
            {
                Throw.OutOfRange(nameof(version));
            }
            Major = parts[0];
            Minor = parts[1];
            Build = parts.Length > 2 ? parts[2] : -1;
            Revision = parts.Length > 3 ? parts[3] : -1;
        }

        public int Major { get; }
        public int Minor { get; }
        public int Build { get; } = -1;
        public int Revision { get; } = -1;
        public short MajorRevision => (short)(Revision >> 16);
        public short MinorRevision => (short)Revision;
        private int FieldCount => Build < 0 ? 2 : Revision < 0 ? 3 : 4;

        public static bool operator ==(Version v1, Version v2) => Defaults.Compare(v1, v2) == 0;
        public static bool operator !=(Version v1, Version v2) => Defaults.Compare(v1, v2) != 0;
        public static bool operator <(Version v1, Version v2) => Defaults.Compare(v1, v2) < 0;
        public static bool operator <=(Version v1, Version v2) => Defaults.Compare(v1, v2) <= 0;
        public static bool operator >(Version v1, Version v2) => Defaults.Compare(v1, v2) > 0;
        public static bool operator >=(Version v1, Version v2) => Defaults.Compare(v1, v2) >= 0;
        public static Version Parse(string input) => new Version(input);
        public static Version Parse(ReadOnlySpan<char> input) => Parse(input.ToString());
        public static bool TryParse(ReadOnlySpan<char> input, out Version result) =>
            TryParse(input.ToString(), out result);

        public static bool TryParse(string input, out Version result)
        {
            string[] parts = (input ?? "").Split('.');
            bool isValid = parts.Length >= 2 && parts.Length <= 4 &&
                Array.TrueForAll(parts, part => int.TryParse(part, out int number) && number >= 0);
            result = isValid ? new Version(input) : null;
            return isValid;
        }

        public int CompareTo(Version value) => (object)value == null ? 1 : Major != value.Major
            ? Major.CompareTo(value.Major) : Minor != value.Minor ? Minor.CompareTo(value.Minor) : Build != value.Build
            ? Build.CompareTo(value.Build) : Revision.CompareTo(value.Revision);

        public int CompareTo(object version) => version == null ? 1 : CompareTo(Throw.UnlessOfType<Version>(version));
        public bool Equals(Version obj) => CompareTo(obj) == 0;
        public override bool Equals(object obj) => Equals(obj as Version);
        public override int GetHashCode() => HashCode.Combine(Major, Minor, Build, Revision);
        public object Clone() => MemberwiseClone();
        public override string ToString() => ToString(FieldCount);

        public string ToString(int fieldCount) => (uint)fieldCount <= FieldCount
            ? string.Join(".", new[] { Major, Minor, Build, Revision }.AsSpan(0, fieldCount).ToArray())
            : throw new ArgumentException("The version has " + FieldCount + " fields to show.", nameof(fieldCount));
        public bool TryFormat(Span<char> destination, out int charsWritten) =>
            ToString().TryCopyTo(destination, out charsWritten);
        string IFormattable.ToString(string format, IFormatProvider formatProvider) => ToString();
        bool ISpanFormattable.TryFormat(Span<char> destination, out int charsWritten, ReadOnlySpan<char> format,
            IFormatProvider provider) => TryFormat(destination, out charsWritten);
    }
}
