namespace System.Runtime.CompilerServices
{
    public static class FormattableStringFactory
    {
        public static FormattableString Create(string format, params object[] arguments) =>
            new Composite(Throw.NotNull(format, nameof(format)), Throw.NotNull(arguments, nameof(arguments)));

        private sealed class Composite : FormattableString
        {
            private readonly object[] _arguments;

            public Composite(string format, object[] arguments)
            {
                Format = format;
                _arguments = arguments;
            }

            public override string Format { get; }
            public override int ArgumentCount => _arguments.Length;

            public override object GetArgument(int index) => _arguments[index];
            public override object[] GetArguments() => _arguments;

            public override string ToString(IFormatProvider formatProvider) =>
                string.Format(formatProvider, Format, _arguments);
        }
    }
}
