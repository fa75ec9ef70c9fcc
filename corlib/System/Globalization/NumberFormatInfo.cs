namespace System.Globalization
{
    public sealed class NumberFormatInfo : IFormatProvider, ICloneable
    {
        private const string NumberNegativePatterns = "(n);-n;- n;n-;n -";
        private const string CurrencyPositivePatterns = "$n;n$;$ n;n $";
        private const string CurrencyNegativePatterns =
            "($n);-$n;$-n;$n-;(n$);-n$;n-$;n$-;-n $;-$ n;n $-;$ n-;$ -n;n- $;($ n);(n $);$- n";
        private const string PercentPositivePatterns = "n %;n%;%n;% n";
        private const string PercentNegativePatterns = "-n %;-n%;-%n;%-n;%n-;n-%;n%-;-% n;n %-;% n-;% -n;n- %";

        private static NumberFormatInfo s_invariant;

        private string _negativeSign = "-";
        private string _positiveSign = "+";
        private string _nanSymbol = "NaN";
        private string _positiveInfinitySymbol = "Infinity";
        private string _negativeInfinitySymbol = "-Infinity";
        private string _currencySymbol = "\u00A4";
        private string _percentSymbol = "%";
        private string _perMilleSymbol = "\u2030";
        private string _numberDecimalSeparator = ".";
        private string _numberGroupSeparator = ",";
        private int _numberDecimalDigits = 2;
        private string _currencyDecimalSeparator = ".";
        private string _currencyGroupSeparator = ",";
        private int _currencyDecimalDigits = 2;
        private string _percentDecimalSeparator = ".";
        private string _percentGroupSeparator = ",";
        private int _percentDecimalDigits = 2;
        private int[] _numberGroupSizes = { 3 };
        private int[] _currencyGroupSizes = { 3 };
        private int[] _percentGroupSizes = { 3 };
        private int _numberNegativePattern = 1;
        private int _currencyPositivePattern;
        private int _currencyNegativePattern;
        private int _percentPositivePattern;
        private int _percentNegativePattern;

        public static NumberFormatInfo InvariantInfo =>
            s_invariant ?? (s_invariant = new NumberFormatInfo { IsReadOnly = true });

        public static NumberFormatInfo CurrentInfo => CultureInfo.CurrentCulture.NumberFormat;
        public bool IsReadOnly { get; private set; }

        public string NegativeSign
        {
            get => _negativeSign;
            set => Set(ref _negativeSign, value);
        }

        public string PositiveSign
        {
            get => _positiveSign;
            set => Set(ref _positiveSign, value);
        }

        public string NaNSymbol
        {
            get => _nanSymbol;
            set => Set(ref _nanSymbol, value);
        }

        public string PositiveInfinitySymbol
        {
            get => _positiveInfinitySymbol;
            set => Set(ref _positiveInfinitySymbol, value);
        }

        public string NegativeInfinitySymbol
        {
            get => _negativeInfinitySymbol;
            set => Set(ref _negativeInfinitySymbol, value);
        }

        public string CurrencySymbol
        {
            get => _currencySymbol;
            set => Set(ref _currencySymbol, value);
        }

        public string PercentSymbol
        {
            get => _percentSymbol;
            set => Set(ref _percentSymbol, value);
        }

        public string PerMilleSymbol
        {
            get => _perMilleSymbol;
            set => Set(ref _perMilleSymbol, value);
        }

        public string NumberDecimalSeparator
        {
            get => _numberDecimalSeparator;
            set => Set(ref _numberDecimalSeparator, value);
        }

        public string NumberGroupSeparator
        {
            get => _numberGroupSeparator;
            set => Set(ref _numberGroupSeparator, value);
        }

        public int NumberDecimalDigits
        {
            get => _numberDecimalDigits;
            set => Set(ref _numberDecimalDigits, value);
        }

        public string CurrencyDecimalSeparator
        {
            get => _currencyDecimalSeparator;
            set => Set(ref _currencyDecimalSeparator, value);
        }

        public string CurrencyGroupSeparator
        {
            get => _currencyGroupSeparator;
            set => Set(ref _currencyGroupSeparator, value);
        }

        public int CurrencyDecimalDigits
        {
            get => _currencyDecimalDigits;
            set => Set(ref _currencyDecimalDigits, value);
        }

        public string PercentDecimalSeparator
        {
            get => _percentDecimalSeparator;
            set => Set(ref _percentDecimalSeparator, value);
        }

        public string PercentGroupSeparator
        {
            get => _percentGroupSeparator;
            set => Set(ref _percentGroupSeparator, value);
        }

        public int PercentDecimalDigits
        {
            get => _percentDecimalDigits;
            set => Set(ref _percentDecimalDigits, value);
        }

        public int[] NumberGroupSizes
        {
            get => _numberGroupSizes;
            set => Set(ref _numberGroupSizes, value);
        }

        public int[] CurrencyGroupSizes { get => _currencyGroupSizes; set => Set(ref _currencyGroupSizes, value); }
        public int[] PercentGroupSizes { get => _percentGroupSizes; set => Set(ref _percentGroupSizes, value); }

        public int NumberNegativePattern
        {
            get => _numberNegativePattern;
            set => SetPattern(ref _numberNegativePattern, value, NumberNegativePatterns);
        }

        public int CurrencyPositivePattern
        {
            get => _currencyPositivePattern;
            set => SetPattern(ref _currencyPositivePattern, value, CurrencyPositivePatterns);
        }

        public int CurrencyNegativePattern
        {
            get => _currencyNegativePattern;
            set => SetPattern(ref _currencyNegativePattern, value, CurrencyNegativePatterns);
        }

        public int PercentPositivePattern
        {
            get => _percentPositivePattern;
            set => SetPattern(ref _percentPositivePattern, value, PercentPositivePatterns);
        }

        public int PercentNegativePattern
        {
            get => _percentNegativePattern;
            set => SetPattern(ref _percentNegativePattern, value, PercentNegativePatterns);
        }

        public static NumberFormatInfo GetInstance(IFormatProvider formatProvider) =>
            formatProvider?.GetFormat(typeof(NumberFormatInfo)) as NumberFormatInfo ?? CurrentInfo;

        public object GetFormat(Type formatType) => formatType == typeof(NumberFormatInfo) ? this : null;

        public object Clone()
        {
            var copy = (NumberFormatInfo)MemberwiseClone();
            copy.IsReadOnly = false;
            return copy;
        }

        public static NumberFormatInfo ReadOnly(NumberFormatInfo nfi)
        {
            var copy = (NumberFormatInfo)Throw.NotNull(nfi, nameof(nfi)).Clone();
            copy.IsReadOnly = true;
            return copy;
        }

        /// <summary>Where the sign and the symbol stand around the digits, which "n" marks.</summary>
        internal string Pattern(char kind, bool isNegative) =>
            kind == 'N' ? (isNegative ? Nth(NumberNegativePatterns, _numberNegativePattern) : "n") : kind == 'C'
            ? (isNegative ? Nth(CurrencyNegativePatterns, _currencyNegativePattern)
            : Nth(CurrencyPositivePatterns, _currencyPositivePattern)) : isNegative ? Nth(PercentNegativePatterns,
            _percentNegativePattern) : Nth(PercentPositivePatterns, _percentPositivePattern);

        private static string Nth(string patterns, int index) => patterns.Split(';')[index];
        private void SetPattern(ref int field, int value, string patterns) => Set(ref field, (uint)value <=
            patterns.AsSpan().Count(';') ? value : throw new ArgumentOutOfRangeException(nameof(value)));

        private void Set<T>(ref T field, T value) => field = IsReadOnly
            ? throw new InvalidOperationException("The format is frozen.") : Throw.NotNull(value, nameof(value));
    }
}
