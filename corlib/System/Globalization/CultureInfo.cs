namespace System.Globalization
{
    /// <summary>Only the invariant culture exists. A clone of it may have its formats changed.</summary>
    public class CultureInfo : IFormatProvider, ICloneable
    {
        private static CultureInfo s_invariant;

        [ThreadStatic]
        private static CultureInfo t_current;

        private NumberFormatInfo _numbers;
        private DateTimeFormatInfo _dates;

        public CultureInfo(string name)
        {
            if (Throw.NotNull(name, nameof(name)) != "")
            {
                throw new CultureNotFoundException(nameof(name), "corlib has the invariant culture alone, and no '" +
                    name + "'.");
            }
        }

        public CultureInfo(string name, bool useUserOverride) : this(name) { }

        public static CultureInfo InvariantCulture =>
            s_invariant ?? (s_invariant = new CultureInfo("") { IsReadOnly = true });

        public static CultureInfo CurrentCulture
        {
            get => t_current ?? DefaultThreadCurrentCulture ?? InvariantCulture;
            set => t_current = Throw.NotNull(value, nameof(value));
        }

        public static CultureInfo CurrentUICulture
        {
            get => InvariantCulture;
            set => Throw.IfNull(value, nameof(value));
        }

        public static CultureInfo DefaultThreadCurrentCulture { get; set; }
        public static CultureInfo InstalledUICulture => InvariantCulture;
        public virtual string Name => "";
        public virtual string DisplayName => EnglishName;
        public virtual string EnglishName => "Invariant Language (Invariant Country)";
        public virtual string TwoLetterISOLanguageName => "iv";
        public virtual int LCID => 127;
        public virtual CultureInfo Parent => InvariantCulture;
        public virtual TextInfo TextInfo => new TextInfo();
        public bool IsReadOnly { get; private set; }

        public virtual NumberFormatInfo NumberFormat
        {
            get => _numbers ?? (_numbers = IsReadOnly ? NumberFormatInfo.InvariantInfo : new NumberFormatInfo());
            set => _numbers = Writable(value);
        }

        public virtual DateTimeFormatInfo DateTimeFormat => _dates ?? (_dates = new DateTimeFormatInfo());
        public static CultureInfo GetCultureInfo(string name) => name == "" ? InvariantCulture : new CultureInfo(name);
        public static CultureInfo CreateSpecificCulture(string name) => new CultureInfo(name);
        public static CultureInfo ReadOnly(CultureInfo ci) => Throw.NotNull(ci, nameof(ci)).IsReadOnly ? ci
            : new CultureInfo("") { _numbers = NumberFormatInfo.ReadOnly(ci.NumberFormat), IsReadOnly = true };

        public virtual object GetFormat(Type formatType) => formatType == typeof(NumberFormatInfo) ? NumberFormat
            : formatType == typeof(DateTimeFormatInfo) ? (object)DateTimeFormat : null;

        public virtual object Clone() => new CultureInfo("") { _numbers = (NumberFormatInfo)NumberFormat.Clone() };
        public override bool Equals(object value) => value is CultureInfo;
        public override int GetHashCode() => LCID;
        public override string ToString() => Name;

        public virtual CompareInfo CompareInfo => new CompareInfo();
        public static CultureInfo DefaultThreadCurrentUICulture { get; set; }

        private T Writable<T>(T value) => IsReadOnly ? throw new InvalidOperationException("The culture is frozen.")
            : Throw.NotNull(value, nameof(value));
    }
}
