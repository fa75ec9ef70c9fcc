using System.IO;

namespace System.Security.Cryptography
{
    public class CryptoStream : Stream
    {
        private readonly Stream _inner;
        private readonly ICryptoTransform _transform;
        private readonly CryptoStreamMode _mode;
        private readonly bool _leavesOpen;
        private byte[] _partial = Array.Empty<byte>();
        private ArraySegment<byte> _ready;

        public CryptoStream(Stream stream, ICryptoTransform transform, CryptoStreamMode mode)
            : this(stream, transform, mode, false) { }

        public CryptoStream(Stream stream, ICryptoTransform transform, CryptoStreamMode mode, bool leaveOpen)
        {
            _inner = Throw.NotNull(stream, nameof(stream));
            _transform = Throw.NotNull(transform, nameof(transform));
            _mode = mode;
            _leavesOpen = leaveOpen;
        }

        public bool HasFlushedFinalBlock { get; private set; }
        public override bool CanRead => _mode == CryptoStreamMode.Read;
        public override bool CanWrite => _mode == CryptoStreamMode.Write;
        public override bool CanSeek => false;
        public override long Length => throw Unsupported("seeking");

        public override long Position
        {
            get => throw Unsupported("seeking");
            set => throw Unsupported("seeking");
        }

        public override long Seek(long offset, SeekOrigin origin) => throw Unsupported("seeking");
        public override void SetLength(long value) => throw Unsupported("seeking");

        public override void Flush()
        {
            if (CanWrite)
            {
                _inner.Flush();
            }
        }

        public override void Write(byte[] buffer, int offset, int count) =>
            _inner.Write(CanWrite ? Transform(Part(buffer, offset, count)) : throw Unsupported("writing"));

        public override int Read(byte[] buffer, int offset, int count)
        {
            Span<byte> room = CanRead ? Part(buffer, offset, count) : throw Unsupported("reading");
            while (_ready.Count == 0 && count != 0 && !HasFlushedFinalBlock)
            {
                int size = _inner.Read(buffer, offset, count);
                _ready = new ArraySegment<byte>(size == 0 ? Finish() : Transform(room.Slice(0, size)));
            }
            count = Math.Min(count, _ready.Count);
            if (count != 0)
            {
                _ready.AsSpan().Slice(0, count).CopyTo(room);
                _ready = _ready.Slice(count);
            }
            return count;
        }

        public void FlushFinalBlock()
        {
            byte[] last = !HasFlushedFinalBlock ? Finish()
                : throw new NotSupportedException("The final block has been written already.");
            if (CanWrite)
            {
                _inner.Write(last);
            }
            Flush();
        }

        protected override void Dispose(bool disposing)
        {
            if (!HasFlushedFinalBlock && CanWrite)
            {
                FlushFinalBlock();
            }
            if (!_leavesOpen)
            {
                _inner.Dispose();
            }
        }

        private byte[] Finish()
        {
            HasFlushedFinalBlock = true;
            return _transform.TransformFinalBlock(_partial, 0, _partial.Length);
        }

        private byte[] Transform(ReadOnlySpan<byte> bytes)
        {
            byte[] input = Array.Concat(_partial, bytes);
            int blocks = input.Length / _transform.InputBlockSize;
            int whole = blocks * _transform.InputBlockSize;
            int step = _transform.CanTransformMultipleBlocks ? whole : _transform.InputBlockSize;
            var output = new byte[blocks * _transform.OutputBlockSize];
            int size = 0;
            for (int start = 0; start < whole; start += step)
            {
                size += _transform.TransformBlock(input, start, step, output, size);
            }
            _partial = input.AsSpan(whole).ToArray();
            return output.AsSpan(0, size).ToArray();
        }
    }
}
