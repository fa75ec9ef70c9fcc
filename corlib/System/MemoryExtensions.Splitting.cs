using System.Runtime.CompilerServices;

namespace System
{
    public static partial class MemoryExtensions
    {
        public static SpanSplitEnumerator<T> Split<T>(this ReadOnlySpan<T> source, T separator) =>
            source.SplitAny(new[] { separator });
        public static SpanSplitEnumerator<T> Split<T>(this ReadOnlySpan<T> source, ReadOnlySpan<T> separator) =>
            new SpanSplitEnumerator<T>(source, separator, false);
        public static SpanSplitEnumerator<T> SplitAny<T>(this ReadOnlySpan<T> source, ReadOnlySpan<T> separators) =>
            new SpanSplitEnumerator<T>(source, separators, true);
        public static int Split(this ReadOnlySpan<char> source, Span<Range> destination, char separator,
            StringSplitOptions options = StringSplitOptions.None) =>
            source.Split(destination, separator.ToString(), options);
        public static int Split(this ReadOnlySpan<char> source, Span<Range> destination, ReadOnlySpan<char> separator,
            StringSplitOptions options = StringSplitOptions.None) =>
            string.SplitInto(source, destination, null, new[] { separator.ToString() }, options);
        public static int SplitAny(this ReadOnlySpan<char> source, Span<Range> destination,
            ReadOnlySpan<char> separators, StringSplitOptions options = StringSplitOptions.None) =>
            string.SplitInto(source, destination, separators.ToArray(), null, options);
        public static int SplitAny(this ReadOnlySpan<char> source, Span<Range> destination,
            ReadOnlySpan<string> separators, StringSplitOptions options = StringSplitOptions.None) =>
            string.SplitInto(source, destination, null, separators.IsEmpty ? null : separators.ToArray(), options);
        private static int IndexOfWhiteSpace<T>(ReadOnlySpan<T> text) =>
            typeof(T) != typeof(char) ? -1 : Locate(text, item => char.IsWhiteSpace((char)(object)item), false);

        [StackOnly]
        public unsafe struct SpanSplitEnumerator<T> : IDisposable
        {
            [Runtime.CompilerServices.ByRef]
            private readonly void* _source;

            [Runtime.CompilerServices.ByRef]
            private readonly void* _separator;

            private readonly int _sourceLength;
            private readonly int _separatorLength;
            private readonly bool _isAnyOf;
            private int _next;

            internal SpanSplitEnumerator(ReadOnlySpan<T> source, ReadOnlySpan<T> separator, bool isAnyOf) : this()
            {
                _source = source.Pointer;
                _separator = separator.Pointer;
                _sourceLength = source.Length;
                _separatorLength = separator.Length;
                _isAnyOf = isAnyOf;
            }

            public ReadOnlySpan<T> Source => new ReadOnlySpan<T>(ref Unsafe.AsRef<T>(_source), _sourceLength);
            public Range Current { get; private set; }

            public SpanSplitEnumerator<T> GetEnumerator() => this;

            public bool MoveNext()
            {
                if (_next > _sourceLength)
                {
                    return false;
                }
                ReadOnlySpan<T> rest = Source.Slice(_next);
                var separator = new ReadOnlySpan<T>(ref Unsafe.AsRef<T>(_separator), _separatorLength);
                int length = separator.IsEmpty ? (_isAnyOf ? IndexOfWhiteSpace(rest) : -1) : _isAnyOf
                    ? rest.IndexOfAny(separator) : rest.IndexOf(separator);
                Current = new Range(_next, length < 0 ? _sourceLength : _next + length);
                _next = Current.End.Value + (_isAnyOf || length < 0 ? 1 : _separatorLength);
                return true;
            }

            void IDisposable.Dispose() { }
        }
    }
}
