using System.Globalization;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace System.IO
{
    public abstract class TextWriter : MarshalByRefObject, IDisposable, IAsyncDisposable
    {
        public static readonly TextWriter Null = new StreamWriter(Stream.Null);

        protected char[] CoreNewLine = { '\n' };
        private readonly IFormatProvider _provider;

        protected TextWriter() { }
        protected TextWriter(IFormatProvider formatProvider) => _provider = formatProvider;

        public abstract Encoding Encoding { get; }
        public virtual IFormatProvider FormatProvider => _provider ?? CultureInfo.CurrentCulture;

        public virtual string NewLine
        {
            get => new string(CoreNewLine);
            set => CoreNewLine = (value ?? "\n").ToCharArray();
        }

        public static TextWriter Synchronized(TextWriter writer) => Throw.NotNull(writer,
            nameof(writer)) is ConsoleWriter || writer is LockedWriter ? writer : new LockedWriter(writer);

        public virtual void Close() => Dispose();

        public void Dispose()
        {
            Dispose(true);
            GC.SuppressFinalize(this);
        }

        public virtual void Flush() { }
        public virtual void Write(char value) { }

        public virtual void Write(char[] buffer, int index, int count)
        {
            foreach (char unit in Stream.Part(buffer, index, count))
            {
                Write(unit);
            }
        }

        public virtual void Write(char[] buffer)
        {
            if (buffer != null)
            {
                Write(buffer, 0, buffer.Length);
            }
        }

        public virtual void Write(string value) => Write(value?.ToCharArray());
        public virtual void Write(ReadOnlySpan<char> buffer) => Write(buffer.ToString());
        public virtual void Write(StringBuilder value) => Write(value?.ToString());
        public virtual void Write(bool value) => Write(value.ToString());
        public virtual void Write(object value) => Write(Defaults.Format(value, null, FormatProvider));
        public virtual void Write(int value) => Write(value.ToString(FormatProvider));
        public virtual void Write(uint value) => Write(value.ToString(FormatProvider));
        public virtual void Write(long value) => Write(value.ToString(FormatProvider));
        public virtual void Write(ulong value) => Write(value.ToString(FormatProvider));
        public virtual void Write(float value) => Write(value.ToString(FormatProvider));
        public virtual void Write(double value) => Write(value.ToString(FormatProvider));
        public virtual void Write(decimal value) => Write(value.ToString(FormatProvider));
        public virtual void WriteLine() => Write(CoreNewLine);

        public virtual void WriteLine(bool value)
        {
            Write(value);
            WriteLine();
        }

        public virtual void WriteLine(char value)
        {
            Write(value);
            WriteLine();
        }

        public virtual void WriteLine(int value)
        {
            Write(value);
            WriteLine();
        }

        public virtual void WriteLine(uint value)
        {
            Write(value);
            WriteLine();
        }

        public virtual void WriteLine(long value)
        {
            Write(value);
            WriteLine();
        }

        public virtual void WriteLine(ulong value)
        {
            Write(value);
            WriteLine();
        }

        public virtual void WriteLine(float value)
        {
            Write(value);
            WriteLine();
        }

        public virtual void WriteLine(double value)
        {
            Write(value);
            WriteLine();
        }

        public virtual void WriteLine(decimal value)
        {
            Write(value);
            WriteLine();
        }

        public virtual void WriteLine(string value)
        {
            Write(value);
            WriteLine();
        }

        public virtual void WriteLine(StringBuilder value)
        {
            Write(value);
            WriteLine();
        }

        public virtual void WriteLine(char[] buffer)
        {
            Write(buffer);
            WriteLine();
        }

        public virtual void WriteLine(ReadOnlySpan<char> buffer)
        {
            Write(buffer);
            WriteLine();
        }

        public virtual void WriteLine(char[] buffer, int index, int count)
        {
            Write(buffer, index, count);
            WriteLine();
        }

        public virtual void WriteLine(object value) => WriteLine(Defaults.Format(value, null, FormatProvider));
        public virtual void Write(string format, object arg0) => Write(string.Format(FormatProvider, format, arg0));

        public virtual void Write(string format, object arg0, object arg1) =>
            Write(string.Format(FormatProvider, format, arg0, arg1));

        public virtual void Write(string format, object arg0, object arg1, object arg2) =>
            Write(string.Format(FormatProvider, format, arg0, arg1, arg2));

        public virtual void Write(string format, params object[] arg) =>
            Write(string.Format(FormatProvider, format, arg));

        public virtual void Write(string format, ReadOnlySpan<object> arg) =>
            Write(string.Format(FormatProvider, format, arg));

        public virtual void WriteLine(string format, object arg0) =>
            WriteLine(string.Format(FormatProvider, format, arg0));

        public virtual void WriteLine(string format, object arg0, object arg1) =>
            WriteLine(string.Format(FormatProvider, format, arg0, arg1));

        public virtual void WriteLine(string format, object arg0, object arg1, object arg2) =>
            WriteLine(string.Format(FormatProvider, format, arg0, arg1, arg2));

        public virtual void WriteLine(string format, params object[] arg) =>
            WriteLine(string.Format(FormatProvider, format, arg));

        public virtual void WriteLine(string format, ReadOnlySpan<object> arg) =>
            WriteLine(string.Format(FormatProvider, format, arg));

        protected virtual void Dispose(bool disposing) { }

        private sealed class LockedWriter : TextWriter
        {
            private readonly TextWriter _inner;

            public LockedWriter(TextWriter inner) : base(inner.FormatProvider) => _inner = inner;

            public override Encoding Encoding => _inner.Encoding;

            public override string NewLine
            {
                get => _inner.NewLine;
                set => _inner.NewLine = value;
            }

            public override void Write(char value)
            {
                lock (this)
                {
                    _inner.Write(value);
                }
            }

            public override void Write(string value)
            {
                lock (this)
                {
                    _inner.Write(value);
                }
            }

            public override void Write(char[] buffer, int index, int count)
            {
                lock (this)
                {
                    _inner.Write(buffer, index, count);
                }
            }

            public override void WriteLine()
            {
                lock (this)
                {
                    _inner.WriteLine();
                }
            }

            public override void WriteLine(string value)
            {
                lock (this)
                {
                    _inner.WriteLine(value);
                }
            }

            public override void Flush()
            {
                lock (this)
                {
                    _inner.Flush();
                }
            }

            protected override void Dispose(bool disposing) => _inner.Dispose();
        }

        public virtual Task FlushAsync() => Promptly.Run(Flush);
        public virtual Task WriteLineAsync() => Promptly.Run(WriteLine);
        public virtual ValueTask DisposeAsync() => new ValueTask(Promptly.Run(Close));
        public virtual Task WriteAsync(char value) => Promptly.Run(() => Write(value));
        public virtual Task WriteAsync(string value) => Promptly.Run(() => Write(value));
        public virtual Task WriteLineAsync(char value) => Promptly.Run(() => WriteLine(value));
        public virtual Task WriteLineAsync(string value) => Promptly.Run(() => WriteLine(value));

        public virtual Task FlushAsync(CancellationToken cancellationToken) => Promptly.Run(Flush, cancellationToken);

        public virtual Task WriteAsync(ReadOnlyMemory<char> buffer, CancellationToken cancellationToken =
            default(CancellationToken)) => Promptly.Run(() => Write(buffer.Span), cancellationToken);

        public virtual Task WriteLineAsync(ReadOnlyMemory<char> buffer, CancellationToken cancellationToken =
            default(CancellationToken)) => Promptly.Run(() => WriteLine(buffer.Span), cancellationToken);
        public Task WriteAsync(char[] buffer) => WriteAsync(new ReadOnlyMemory<char>(buffer));
        public virtual Task WriteAsync(char[] buffer, int index, int count) =>
            Promptly.Run(() => Write(buffer, index, count));
        public virtual Task WriteAsync(StringBuilder value, CancellationToken cancellationToken =
            default(CancellationToken)) => Promptly.Run(() => Write(value), cancellationToken);
        public Task WriteLineAsync(char[] buffer) => WriteLineAsync(new ReadOnlyMemory<char>(buffer));
        public virtual Task WriteLineAsync(char[] buffer, int index, int count) =>
            Promptly.Run(() => WriteLine(buffer, index, count));
        public virtual Task WriteLineAsync(StringBuilder value, CancellationToken cancellationToken =
            default(CancellationToken)) => Promptly.Run(() => WriteLine(value), cancellationToken);
    }
}
