using System.Runtime.CompilerServices;
using System.Text;

namespace System.IO
{
    public unsafe class BinaryReader : IDisposable
    {
        private readonly Encoding _encoding;
        private readonly bool _leavesOpen;
        private readonly byte[] _scratch = new byte[sizeof(decimal)];
        private bool _isClosed;

        public BinaryReader(Stream input) : this(input, Encoding.Default) { }
        public BinaryReader(Stream input, Encoding encoding) : this(input, encoding, false) { }

        public BinaryReader(Stream input, Encoding encoding, bool leaveOpen)
        {
            BaseStream = Throw.NotNull(input, nameof(input)).CanRead ? input
                : throw new ArgumentException("The stream is closed or is not open for reading.");
            _encoding = Throw.NotNull(encoding, nameof(encoding));
            _leavesOpen = leaveOpen;
        }

        public virtual Stream BaseStream { get; }

        private Stream Input =>
            !_isClosed ? BaseStream : throw new ObjectDisposedException(null, "The file has been closed.");

        public virtual void Close() => Dispose(true);
        public void Dispose() => Dispose(true);
        public virtual bool ReadBoolean() => ReadByte() != 0;
        public virtual sbyte ReadSByte() => (sbyte)ReadByte();

        public virtual byte ReadByte()
        {
            int value = Input.ReadByte();
            return value >= 0 ? (byte)value : throw Stream.EndOfStream();
        }

        public virtual short ReadInt16() => Take<short>();
        public virtual ushort ReadUInt16() => Take<ushort>();
        public virtual int ReadInt32() => Take<int>();
        public virtual uint ReadUInt32() => Take<uint>();
        public virtual long ReadInt64() => Take<long>();
        public virtual ulong ReadUInt64() => Take<ulong>();
        public virtual float ReadSingle() => Take<float>();
        public virtual double ReadDouble() => Take<double>();

        public virtual decimal ReadDecimal() =>
            new decimal(new[] { ReadInt32(), ReadInt32(), ReadInt32(), ReadInt32() });

        public virtual int Read(byte[] buffer, int index, int count) => Input.Read(buffer, index, count);
        public virtual int Read(Span<byte> buffer) => Input.Read(buffer);

        public virtual char ReadChar()
        {
            int unit = Read();
            return unit >= 0 ? (char)unit : throw Stream.EndOfStream();
        }

        public virtual int Read()
        {
            var one = new char[1];
            return Read(one, 0, 1) == 0 ? -1 : one[0];
        }

        public virtual int PeekChar()
        {
            if (!Input.CanSeek)
            {
                return -1;
            }
            long position = BaseStream.Position;
            int unit = Read();
            BaseStream.Position = position;
            return unit;
        }

        public virtual int Read(char[] buffer, int index, int count)
        {
            Span<char> chars = Stream.Part(buffer, index, count);
            Decoder decoder = _encoding.GetDecoder();
            int done = 0;
            while (done < count && Input.Read(_scratch, 0, 1) != 0)
            {
                done += decoder.GetChars(_scratch.AsSpan(0, 1), chars.Slice(done), false);
            }
            return done;
        }

        public virtual char[] ReadChars(int count)
        {
            Throw.IfNegative(count, nameof(count));
            var chars = new char[count];
            Array.Resize(ref chars, Read(chars, 0, count));
            return chars;
        }

        public virtual byte[] ReadBytes(int count)
        {
            Throw.IfNegative(count, nameof(count));
            var bytes = new byte[count];
            Array.Resize(ref bytes, Fill(bytes, count));
            return bytes;
        }

        public virtual string ReadString()
        {
            int size = Read7BitEncodedInt();
            var bytes = new byte[size >= 0 ? size
                : throw new IOException("The stream gives a string a negative length.")];
            return Fill(bytes, size) == size ? _encoding.GetString(bytes) : throw Stream.EndOfStream();
        }

        public int Read7BitEncodedInt() => (int)ReadSevens(32);
        public long Read7BitEncodedInt64() => (long)ReadSevens(64);

        public virtual void ReadExactly(Span<byte> buffer) => Input.ReadExactly(buffer);

        protected virtual void Dispose(bool disposing)
        {
            if (disposing && !_isClosed && !_leavesOpen)
            {
                BaseStream.Close();
            }
            _isClosed = true;
        }

        private int Fill(byte[] bytes, int count)
        {
            int done = 0;
            for (int part = 1; done < count && part > 0; done += part)
            {
                part = Input.Read(bytes, done, count - done);
            }
            return done;
        }

        private T Take<T>() where T : struct => Fill(_scratch, Unsafe.SizeOf<T>()) == Unsafe.SizeOf<T>()
            ? Unsafe.As<byte, T>(ref _scratch[0]) : throw Stream.EndOfStream();

        private ulong ReadSevens(int width)
        {
            ulong value = 0;
            for (int shift = 0; ; shift += 7)
            {
                byte part = ReadByte();
                if (width - shift < 7 && part >> (width - shift) != 0)
                {
                    throw new FormatException("The stream holds a 7-bit encoded integer that is too wide.");
                }
                value |= (ulong)(part & 0x7F) << shift;
                if (part < 0x80)
                {
                    return value;
                }
            }
        }
    }
}
