namespace System.Text
{
    public sealed class CompositeFormat
    {
        private CompositeFormat(string format)
        {
            Format = format;
            MinimumArgumentCount = StringBuilder.CountArguments(format);
        }

        public string Format { get; }
        public int MinimumArgumentCount { get; }

        public static CompositeFormat Parse(string format) =>
            new CompositeFormat(Throw.NotNull(format, nameof(format)));
    }
}
