namespace System.Text
{
    /// <summary>Each encoding converts one scalar value at a time; the loops here do the rest.</summary>
    public abstract unsafe class Encoding : ICloneable
    {
        internal const int Invalid = -1;

        private static Encoding s_utf8;
        private static Encoding s_default;
        private readonly bool _hasMark;
        private readonly bool _isStrict;
        private readonly bool _extendsAscii;

        internal Encoding(int codePage, string name, bool hasMark, bool isStrict)
        {
            CodePage = codePage;
            WebName = name;
            _hasMark = hasMark;
            _isStrict = isStrict;
            _extendsAscii = !name.StartsWith("utf-16") && !name.StartsWith("utf-32");
        }

        public static Encoding UTF8 => s_utf8 ?? (s_utf8 = new UTF8Encoding(true));
        public static Encoding Default => s_default ?? (s_default = new UTF8Encoding());
        public static Encoding ASCII => new ASCIIEncoding();
        public static Encoding Latin1 => new Latin1Encoding();
        public static Encoding Unicode => new UnicodeEncoding();
        public static Encoding BigEndianUnicode => new UnicodeEncoding(true, true);
        public static Encoding UTF32 => new UTF32Encoding();
        public int CodePage { get; }
        public string WebName { get; }
        public string BodyName => WebName;
        public string HeaderName => WebName;
        public abstract string EncodingName { get; }
        public bool IsSingleByte => Replacement == '?';
        public ReadOnlySpan<byte> Preamble => GetPreamble();
        internal virtual char Replacement => '\uFFFD';

        /// <summary>What files are written in unless a program says otherwise: half of a pair is an error.</summary>
        internal static Encoding ForWriting => new UTF8Encoding(false, true);

        private static Encoding[] All =>
            new[] { UTF8, ASCII, Latin1, Unicode, BigEndianUnicode, UTF32, new UTF32Encoding(true, true) };

        public static Encoding GetEncoding(int codepage) => codepage == 0 ? Default
            : Array.Find(All, encoding => encoding.CodePage == codepage) ??
            throw new NotSupportedException("corlib has no encoding with the code page " + codepage + ".");

        public static Encoding GetEncoding(string name)
        {
            string wanted = Throw.NotNull(name, nameof(name)).ToLowerInvariant();
            wanted = wanted == "ascii" ? "us-ascii" : wanted == "latin1" ? "iso-8859-1"
                : wanted == "unicode" || wanted == "utf-16le" ? "utf-16" : wanted == "utf-32le" ? "utf-32" : wanted;
            return Array.Find(All, encoding => encoding.WebName.ToLowerInvariant() == wanted) ??
                throw new ArgumentException("'" + name + "' names no encoding that corlib has.", nameof(name));
        }

        public static byte[] Convert(Encoding srcEncoding, Encoding dstEncoding, byte[] bytes) =>
            dstEncoding.GetBytes(srcEncoding.GetString(bytes));

        public byte[] GetPreamble() => GetBytes(_hasMark ? "\uFEFF" : "");
        public Decoder GetDecoder() => new Decoder(this);
        public Encoder GetEncoder() => new Encoder(this);
        public abstract int GetMaxByteCount(int charCount);
        public abstract int GetMaxCharCount(int byteCount);
        public int GetByteCount(string s) => GetByteCount(Throw.NotNull(s, nameof(s)).AsSpan());

        public int GetByteCount(char[] chars) =>
            GetByteCount(new ReadOnlySpan<char>(Throw.NotNull(chars, nameof(chars))));

        public int GetByteCount(char[] chars, int index, int count) =>
            GetByteCount(Throw.NotNull(chars, nameof(chars)).AsSpan(index, count));

        public int GetByteCount(char* chars, int count) => GetByteCount(new ReadOnlySpan<char>(chars, count));
        public int GetByteCount(ReadOnlySpan<char> chars) => Encode(chars, null, int.MaxValue);
        public byte[] GetBytes(string s) => ToBytes(Throw.NotNull(s, nameof(s)));

        public byte[] GetBytes(string s, int index, int count) =>
            ToBytes(Throw.NotNull(s, nameof(s)).AsSpan(index, count));

        public byte[] GetBytes(char[] chars) => ToBytes(Throw.NotNull(chars, nameof(chars)));

        public byte[] GetBytes(char[] chars, int index, int count) =>
            ToBytes(Throw.NotNull(chars, nameof(chars)).AsSpan(index, count));

        public int GetBytes(string s, int charIndex, int charCount, byte[] bytes, int byteIndex) =>
            GetBytes(Throw.NotNull(s, nameof(s)).AsSpan(charIndex, charCount),
            Throw.NotNull(bytes, nameof(bytes)).AsSpan(byteIndex));

        public int GetBytes(char[] chars, int charIndex, int charCount, byte[] bytes, int byteIndex) =>
            GetBytes(Throw.NotNull(chars, nameof(chars)).AsSpan(charIndex, charCount),
            Throw.NotNull(bytes, nameof(bytes)).AsSpan(byteIndex));

        public int GetBytes(char* chars, int charCount, byte* bytes, int byteCount) =>
            GetBytes(new ReadOnlySpan<char>(chars, charCount), new Span<byte>(bytes, byteCount));

        public int GetBytes(ReadOnlySpan<char> chars, Span<byte> bytes) =>
            Encode(chars, (byte*)bytes.Pointer, bytes.Length);

        public int GetCharCount(byte[] bytes) =>
            GetCharCount(new ReadOnlySpan<byte>(Throw.NotNull(bytes, nameof(bytes))));

        public int GetCharCount(byte[] bytes, int index, int count) =>
            GetCharCount(Throw.NotNull(bytes, nameof(bytes)).AsSpan(index, count));

        public int GetCharCount(ReadOnlySpan<byte> bytes) => Decode(bytes, null, int.MaxValue, true, out int _);
        public char[] GetChars(byte[] bytes) => GetString(bytes).ToCharArray();
        public char[] GetChars(byte[] bytes, int index, int count) => GetString(bytes, index, count).ToCharArray();

        public int GetChars(byte[] bytes, int byteIndex, int byteCount, char[] chars, int charIndex) =>
            GetChars(Throw.NotNull(bytes, nameof(bytes)).AsSpan(byteIndex, byteCount),
            Throw.NotNull(chars, nameof(chars)).AsSpan(charIndex));

        public int GetChars(byte* bytes, int byteCount, char* chars, int charCount) =>
            GetChars(new ReadOnlySpan<byte>(bytes, byteCount), new Span<char>(chars, charCount));

        public int GetChars(ReadOnlySpan<byte> bytes, Span<char> chars) =>
            Decode(bytes, (char*)chars.Pointer, chars.Length, true, out int _);

        public string GetString(byte[] bytes) => GetString(new ReadOnlySpan<byte>(Throw.NotNull(bytes, nameof(bytes))));

        public string GetString(byte[] bytes, int index, int count) =>
            GetString(Throw.NotNull(bytes, nameof(bytes)).AsSpan(index, count));

        public string GetString(byte* bytes, int byteCount) => GetString(new ReadOnlySpan<byte>(bytes, byteCount));

        public string GetString(ReadOnlySpan<byte> bytes)
        {
            string text = bytes.IsEmpty ? "" : string.Allocate(GetCharCount(bytes));
            Decode(bytes, text.Data, text.Length, true, out int _);
            return text;
        }

        public object Clone() => MemberwiseClone();

        public override bool Equals(object value) => value is Encoding other && CodePage == other.CodePage &&
            _hasMark == other._hasMark && _isStrict == other._isStrict;

        public override int GetHashCode() => CodePage;

        public int GetByteCount(string s, int index, int count) =>
            GetByteCount(Throw.NotNull(s, nameof(s)).AsSpan(index, count));

        public int GetCharCount(byte* bytes, int count) => GetCharCount(new ReadOnlySpan<byte>(bytes, count));

        public bool TryGetBytes(ReadOnlySpan<char> chars, Span<byte> bytes, out int bytesWritten)
        {
            bool fits = GetByteCount(chars) <= bytes.Length;
            bytesWritten = fits ? GetBytes(chars, bytes) : 0;
            return fits;
        }

        public bool TryGetChars(ReadOnlySpan<byte> bytes, Span<char> chars, out int charsWritten) =>
            GetString(bytes).TryCopyTo(chars, out charsWritten);

        internal static int MaxCount(int count, int factor)
        {
            Throw.IfNegative(count, nameof(count));
            return count < int.MaxValue / factor ? (count + 1) * factor
                : throw new ArgumentOutOfRangeException(nameof(count));
        }

        /// <summary>Writes at most four bytes, and returns how many: none if the encoding lacks the scalar.</summary>
        internal abstract int WriteScalar(int scalar, byte* bytes);

        /// <summary>Returns how many bytes were read: none if more are needed.</summary>
        internal abstract int ReadScalar(byte* bytes, int available, out int scalar);

        /// <summary>With no destination, only counts. Unless the input is final, it stops before an incomplete
        /// sequence.</summary>
        internal int Decode(ReadOnlySpan<byte> source, char* chars, int room, bool isFinal, out int used)
        {
            var bytes = (byte*)source.Pointer;
            int asciiLimit = _extendsAscii ? 0x80 : 0;
            int count = 0;
            int i = 0;
            while (i < source.Length)
            {
                int run = _extendsAscii && bytes[i] < 0x80 ? Widen(bytes + i, chars == null ? null
                    : chars + count, Math.Min(source.Length - i, room - count)) : 0;
                count += run;
                if ((i += run) == source.Length)
                {
                    break;
                }
                int scalar = bytes[i];
                int size = 1;
                if (scalar >= asciiLimit)
                {
                    size = ReadScalar(bytes + i, source.Length - i, out int read);
                    if (size == 0 && !isFinal)
                    {
                        break;
                    }
                    scalar = size != 0 && read != Invalid ? read : !_isStrict ? Replacement
                        : throw new DecoderFallbackException("The bytes at index " + i +
                        " are not a character in this encoding.");
                    size = size == 0 ? source.Length - i : size;
                }
                i += size;
                count += scalar > char.MaxValue ? 2 : 1;
                if (count > room)
                {
                    Throw.Argument("The decoded characters do not fit the destination.",
                        nameof(chars));
                }
                if (chars != null && scalar > char.MaxValue)
                {
                    chars[count - 2] = (char)(0xD7C0 + (scalar >> 10));
                    chars[count - 1] = (char)(0xDC00 + (scalar & 0x3FF));
                }
                else if (chars != null)
                {
                    chars[count - 1] = (char)scalar;
                }
            }
            used = i;
            return count;
        }

        /// <summary>Copies ASCII text, four characters at a time, and returns how much of it there was.</summary>
        private static int Widen(byte* bytes, char* chars, int limit)
        {
            int count = 0;
            for (ulong four; count <= limit - 4 && ((four = *(uint*)(bytes + count)) & 0x80808080) == 0; count += 4)
            {
                if (chars != null)
                {
                    four = (four | four << 16) & 0x0000FFFF0000FFFF;
                    *(ulong*)(chars + count) = (four | four << 8) & 0x00FF00FF00FF00FF;
                }
            }
            for (; count < limit && bytes[count] < 0x80; count++)
            {
                if (chars != null)
                {
                    chars[count] = (char)bytes[count];
                }
            }
            return count;
        }

        private static int Narrow(char* chars, byte* bytes, int limit)
        {
            int count = 0;
            for (ulong four; count <= limit - 4 &&
                ((four = *(ulong*)(chars + count)) & 0xFF80FF80FF80FF80) == 0; count += 4)
            {
                if (bytes != null)
                {
                    four = (four | four >> 8) & 0x0000FFFF0000FFFF;
                    *(uint*)(bytes + count) = (uint)(four | four >> 16);
                }
            }
            for (; count < limit && chars[count] < 0x80; count++)
            {
                if (bytes != null)
                {
                    bytes[count] = (byte)chars[count];
                }
            }
            return count;
        }

        private int Encode(ReadOnlySpan<char> source, byte* bytes, int room)
        {
            var chars = (char*)source.Pointer;
            byte* scratch = stackalloc byte[4];
            int count = 0;
            for (int i = 0; i < source.Length; i++)
            {
                int run = _extendsAscii && chars[i] < 0x80 ? Narrow(chars + i, bytes == null ? null
                    : bytes + count, Math.Min(source.Length - i, room - count)) : 0;
                count += run;
                if ((i += run) == source.Length)
                {
                    break;
                }
                int scalar = chars[i];
                if (!IsSingleByte && i + 1 < source.Length && char.IsSurrogatePair(chars[i], chars[i + 1]))
                {
                    scalar = char.ConvertToUtf32(chars[i], chars[++i]);
                }
                int size = scalar >= 0xD800 && scalar <= 0xDFFF ? 0 : WriteScalar(scalar, scratch);
                if (size == 0)
                {
                    size = !_isStrict ? WriteScalar(Replacement, scratch)
                        : throw new EncoderFallbackException("The encoding lacks the character at index " + i + ".");
                }
                if (size > room - count)
                {
                    Throw.Argument("The encoded bytes do not fit the destination.", nameof(bytes));
                }
                for (int j = 0; bytes != null && j < size; j++)
                {
                    bytes[count + j] = scratch[j];
                }
                count += size;
            }
            return count;
        }

        private byte[] ToBytes(ReadOnlySpan<char> chars)
        {
            var bytes = new byte[GetByteCount(chars)];
            GetBytes(chars, bytes);
            return bytes;
        }
    }
}
