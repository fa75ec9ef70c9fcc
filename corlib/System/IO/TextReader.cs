using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace System.IO
{
    public abstract class TextReader : MarshalByRefObject, IDisposable
    {
        public static readonly TextReader Null = new NullReader();

        public virtual void Close() => Dispose();

        public void Dispose()
        {
            Dispose(true);
            GC.SuppressFinalize(this);
        }

        public virtual int Peek() => -1;
        public virtual int Read() => -1;

        public virtual int Read(char[] buffer, int index, int count)
        {
            Span<char> chars = Stream.Part(buffer, index, count);
            int done = 0;
            for (int unit; done < count && (unit = Read()) >= 0;)
            {
                chars[done++] = (char)unit;
            }
            return done;
        }

        public virtual int Read(Span<char> buffer)
        {
            var chars = new char[buffer.Length];
            int count = Read(chars, 0, chars.Length);
            chars.AsSpan(0, count).CopyTo(buffer);
            return count;
        }

        public virtual int ReadBlock(char[] buffer, int index, int count)
        {
            int done = 0;
            Stream.Part(buffer, index, count);
            for (int part = 1; done < count && part > 0; done += part)
            {
                part = Read(buffer, index + done, count - done);
            }
            return done;
        }

        public virtual int ReadBlock(Span<char> buffer)
        {
            var chars = new char[buffer.Length];
            int count = ReadBlock(chars, 0, chars.Length);
            chars.AsSpan(0, count).CopyTo(buffer);
            return count;
        }

        public virtual string ReadLine()
        {
            var line = new StringBuilder();
            int unit;
            while ((unit = Read()) >= 0 && unit != '\n' && unit != '\r')
            {
                line.Append((char)unit);
            }
            if (unit == '\r' && Peek() == '\n')
            {
                Read();
            }
            return unit < 0 && line.Length == 0 ? null : line.ToString();
        }

        public virtual string ReadToEnd()
        {
            var text = new StringBuilder();
            var chars = new char[1024];
            for (int count; (count = Read(chars, 0, chars.Length)) > 0;)
            {
                text.Append(chars, 0, count);
            }
            return text.ToString();
        }

        protected virtual void Dispose(bool disposing) { }

        internal static Exception Closed() =>
            new ObjectDisposedException(null, "The reader has been closed.");

        public virtual Task<string> ReadLineAsync() => Promptly.Run<string>(ReadLine);
        public virtual Task<string> ReadToEndAsync() => Promptly.Run<string>(ReadToEnd);

        public virtual Task<int> ReadAsync(char[] buffer, int index, int count) =>
            Promptly.Run(() => Read(buffer, index, count));

        public virtual ValueTask<string> ReadLineAsync(CancellationToken cancellationToken) =>
            new ValueTask<string>(Promptly.Run<string>(ReadLine, cancellationToken));

        public virtual Task<string> ReadToEndAsync(CancellationToken cancellationToken) =>
            Promptly.Run<string>(ReadToEnd, cancellationToken);

        public virtual ValueTask<int> ReadAsync(Memory<char> buffer, CancellationToken cancellationToken =
            default(CancellationToken)) => new ValueTask<int>(Promptly.Run(() => Read(buffer.Span), cancellationToken));
        public virtual Task<int> ReadBlockAsync(char[] buffer, int index, int count) =>
            Promptly.Run(() => ReadBlock(buffer, index, count));
        public virtual ValueTask<int> ReadBlockAsync(Memory<char> buffer,
            CancellationToken cancellationToken = default(CancellationToken)) =>
            new ValueTask<int>(Promptly.Run(() => ReadBlock(buffer.Span), cancellationToken));

        private sealed class NullReader : TextReader
        {
        }
    }
}
