using System.Collections.Generic;
using System.Linq;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace System.IO
{
    /// <summary>Each of these does its work before it returns.</summary>
    public static partial class File
    {
        public static Task<string> ReadAllTextAsync(string path, CancellationToken cancellationToken =
            default(CancellationToken)) => Promptly.Run(() => ReadAllText(path), cancellationToken);
        public static Task<string[]> ReadAllLinesAsync(string path, CancellationToken cancellationToken =
            default(CancellationToken)) => Promptly.Run(() => ReadAllLines(path), cancellationToken);
        public static Task<byte[]> ReadAllBytesAsync(string path, CancellationToken cancellationToken =
            default(CancellationToken)) => Promptly.Run(() => ReadAllBytes(path), cancellationToken);
        public static Task WriteAllTextAsync(string path, string contents, CancellationToken cancellationToken =
            default(CancellationToken)) => Promptly.Run(() => WriteAllText(path, contents), cancellationToken);
        public static Task AppendAllTextAsync(string path, string contents, CancellationToken cancellationToken =
            default(CancellationToken)) => Promptly.Run(() => AppendAllText(path, contents), cancellationToken);
        public static Task WriteAllLinesAsync(string path, IEnumerable<string> contents,
            CancellationToken cancellationToken = default(CancellationToken)) => Promptly.Run(() =>
            WriteAllLines(path, contents), cancellationToken);
        public static Task WriteAllBytesAsync(string path, byte[] bytes, CancellationToken cancellationToken =
            default(CancellationToken)) => Promptly.Run(() => WriteAllBytes(path, bytes), cancellationToken);
        public static Task<string> ReadAllTextAsync(string path, Encoding encoding,
            CancellationToken cancellationToken = default(CancellationToken)) => Promptly.Run(() =>
            ReadAllText(path, encoding), cancellationToken);
        public static Task<string[]> ReadAllLinesAsync(string path, Encoding encoding,
            CancellationToken cancellationToken = default(CancellationToken)) => Promptly.Run(() =>
            ReadAllLines(path, encoding), cancellationToken);
        public static Task WriteAllTextAsync(string path, string contents, Encoding encoding,
            CancellationToken cancellationToken = default(CancellationToken)) => Promptly.Run(() =>
            WriteAllText(path, contents, encoding), cancellationToken);
        public static Task WriteAllLinesAsync(string path, IEnumerable<string> contents, Encoding encoding,
            CancellationToken cancellationToken = default(CancellationToken)) => Promptly.Run(() =>
            WriteAllLines(path, contents, encoding), cancellationToken);
        public static Task AppendAllLinesAsync(string path, IEnumerable<string> contents,
            CancellationToken cancellationToken = default(CancellationToken)) => Promptly.Run(() =>
            AppendAllLines(path, contents), cancellationToken);
        public static Task AppendAllTextAsync(string path, string contents, Encoding encoding,
            CancellationToken cancellationToken = default(CancellationToken)) =>
            Promptly.Run(() => AppendAllText(path, contents, encoding), cancellationToken);
        public static Task AppendAllBytesAsync(string path, byte[] bytes, CancellationToken cancellationToken =
            default(CancellationToken)) => Promptly.Run(() => AppendAllBytes(path, bytes), cancellationToken);
        public static Task WriteAllBytesAsync(string path, ReadOnlyMemory<byte> bytes,
            CancellationToken cancellationToken = default(CancellationToken)) =>
            Promptly.Run(() => WriteAllBytes(path, bytes.Span), cancellationToken);
        public static IAsyncEnumerable<string> ReadLinesAsync(string path, CancellationToken cancellationToken =
            default(CancellationToken)) => ReadLinesAsync(path, Encoding.UTF8, cancellationToken);

        public static IAsyncEnumerable<string> ReadLinesAsync(string path, Encoding encoding,
            CancellationToken cancellationToken = default(CancellationToken)) =>
            ReadLines(path, encoding).ToAsyncEnumerable().Select(line =>
        {
            cancellationToken.ThrowIfCancellationRequested();
            return line;
        });
    }
}
