using System.Runtime.CompilerServices;
using System.Text;
using System.Threading.Tasks;

namespace System.IO
{
    public class BinaryWriter : IDisposable, IAsyncDisposable
    {
        protected Stream OutStream;
        private readonly Encoding _encoding = Encoding.Default;
        private readonly bool _leavesOpen;
        private readonly byte[] _scratch = new byte[sizeof(long)];

        public BinaryWriter(Stream output) : this(output, Encoding.Default) { }
        public BinaryWriter(Stream output, Encoding encoding) : this(output, encoding, false) { }

        public BinaryWriter(Stream output, Encoding encoding, bool leaveOpen)
        {
            OutStream = Throw.NotNull(output, nameof(output)).CanWrite ? output
                : throw new ArgumentException("The stream is closed or is not open for writing.");
            _encoding = Throw.NotNull(encoding, nameof(encoding));
            _leavesOpen = leaveOpen;
        }

        protected BinaryWriter() => OutStream = Stream.Null;

        public virtual Stream BaseStream
        {
            get
            {
                Flush();
                return OutStream;
            }
        }

        public virtual void Close() => Dispose(true);
        public void Dispose() => Dispose(true);
        public virtual ValueTask DisposeAsync() => new ValueTask(Promptly.Run(Close));
        public virtual void Flush() => OutStream.Flush();
        public virtual long Seek(int offset, SeekOrigin origin) => OutStream.Seek(offset, origin);
        public virtual void Write(bool value) => OutStream.WriteByte(value ? (byte)1 : (byte)0);
        public virtual void Write(byte value) => OutStream.WriteByte(value);
        public virtual void Write(sbyte value) => OutStream.WriteByte((byte)value);
        public virtual void Write(short value) => Put(value);
        public virtual void Write(ushort value) => Put(value);
        public virtual void Write(int value) => Put(value);
        public virtual void Write(uint value) => Put(value);
        public virtual void Write(long value) => Put(value);
        public virtual void Write(ulong value) => Put(value);
        public virtual void Write(float value) => Put(value);
        public virtual void Write(double value) => Put(value);
        public virtual void Write(decimal value) => Array.ForEach(decimal.GetBits(value), Put);

        public virtual void Write(byte[] buffer) =>
            OutStream.Write(buffer, 0, Throw.NotNull(buffer, nameof(buffer)).Length);

        public virtual void Write(byte[] buffer, int index, int count) => OutStream.Write(buffer, index, count);
        public virtual void Write(ReadOnlySpan<byte> buffer) => OutStream.Write(buffer);
        public virtual void Write(char ch) => Write(new[] { ch });
        public virtual void Write(char[] chars) => OutStream.Write(_encoding.GetBytes(chars));

        public virtual void Write(char[] chars, int index, int count) =>
            OutStream.Write(_encoding.GetBytes(chars, index, count));

        public virtual void Write(string value)
        {
            byte[] bytes = _encoding.GetBytes(Throw.NotNull(value, nameof(value)));
            Write7BitEncodedInt(bytes.Length);
            OutStream.Write(bytes, 0, bytes.Length);
        }

        public void Write7BitEncodedInt(int value) => Write7BitEncodedInt64((uint)value);

        public void Write7BitEncodedInt64(long value)
        {
            var rest = (ulong)value;
            for (; rest >= 0x80; rest >>= 7)
            {
                Write((byte)(rest | 0x80));
            }
            Write((byte)rest);
        }

        public virtual void Write(ReadOnlySpan<char> chars) => Write(chars.ToArray());

        protected virtual void Dispose(bool disposing)
        {
            if (disposing && _leavesOpen)
            {
                OutStream.Flush();
            }
            else if (disposing)
            {
                OutStream.Close();
            }
        }

        private void Put<T>(T value) where T : struct
        {
            Unsafe.As<byte, T>(ref _scratch[0]) = value;
            OutStream.Write(_scratch, 0, Unsafe.SizeOf<T>());
        }
    }
}
