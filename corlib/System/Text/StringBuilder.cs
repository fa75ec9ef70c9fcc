using System.Collections.Generic;
using System.Globalization;
using System.Runtime.CompilerServices;

namespace System.Text
{
    [Serializable]
    public sealed unsafe partial class StringBuilder
    {
        private const int DefaultCapacity = 16;

        private char[] _characters;
        private int _length;

        public StringBuilder() : this(DefaultCapacity) { }
        public StringBuilder(int capacity) : this(capacity, int.MaxValue) { }
        public StringBuilder(string value) : this(value, DefaultCapacity) { }

        public StringBuilder(string value, int capacity)
            : this(capacity < 0 ? capacity : Math.Max(capacity, value?.Length ?? 0)) => Append(value);

        public StringBuilder(string value, int startIndex, int length, int capacity) : this(capacity) =>
            Append(value.AsSpan(startIndex, length));

        public StringBuilder(int capacity, int maxCapacity)
        {
            if (capacity < 0 || capacity > maxCapacity || maxCapacity == 0)
            {
                Throw.OutOfRange(nameof(capacity));
            }
            MaxCapacity = maxCapacity;
            _characters = new char[capacity != 0 ? capacity : Math.Min(DefaultCapacity, maxCapacity)];
        }

        public int MaxCapacity { get; }

        public int Capacity
        {
            get => _characters.Length;

            set
            {
                if (value < _length || value > MaxCapacity)
                {
                    Throw.OutOfRange(nameof(value));
                }
                Array.Resize(ref _characters, value);
            }
        }

        public int Length
        {
            get => _length;

            set
            {
                Throw.IfNegative(value, nameof(value));
                Append('\0', Math.Max(value - _length, 0));
                _length = value;
            }
        }

        [IndexerName("Chars")]
        public char this[int index]
        {
            get
            {
                if ((uint)index >= (uint)_length)
                {
                    Throw.IndexOutOfRange();
                }
                return _characters[index];
            }

            set
            {
                if ((uint)index >= (uint)_length)
                {
                    Throw.BadIndex();
                }
                _characters[index] = value;
            }
        }

        internal Span<char> Content => new Span<char>(_characters, 0, _length);

        public int EnsureCapacity(int capacity)
        {
            Throw.IfNegative(capacity, nameof(capacity));
            Capacity = Math.Max(capacity, Capacity);
            return Capacity;
        }

        public StringBuilder Clear()
        {
            _length = 0;
            return this;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public StringBuilder Append(char value)
        {
            if (_length == _characters.Length)
            {
                Grow(1);
            }
            _characters[_length++] = value;
            return this;
        }

        public StringBuilder Append(char value, int repeatCount)
        {
            Throw.IfNegative(repeatCount, nameof(repeatCount));
            new Span<char>(Extend(repeatCount), repeatCount).Fill(value);
            return this;
        }

        public StringBuilder Append(char* value, int valueCount)
        {
            Throw.IfNegative(valueCount, nameof(valueCount));
            string.Move(Extend(valueCount), value, valueCount);
            return this;
        }

        public StringBuilder Append(string value) => (object)value == null ? this : Append(value.Data, value.Length);
        public StringBuilder Append(ReadOnlySpan<char> value) => Append((char*)value.Pointer, value.Length);
        public StringBuilder Append(ReadOnlyMemory<char> value) => Append(value.Span);

        public StringBuilder Append(string value, int startIndex, int count) =>
            value != null && startIndex >= 0 && count == 0 ? this : Append(value.AsSpan(startIndex, count));

        public StringBuilder Append(char[] value) => Append(new ReadOnlySpan<char>(value));

        public StringBuilder Append(char[] value, int startIndex, int charCount) =>
            Append(new ReadOnlySpan<char>(value, startIndex, charCount));

        public StringBuilder Append(StringBuilder value) => value == null ? this : Append(value, 0, value._length);

        public StringBuilder Append(StringBuilder value, int startIndex, int count) =>
            value != null && startIndex >= 0 && count == 0 ? this
            : Append((ReadOnlySpan<char>)Throw.NotNull(value, nameof(value)).Content.Slice(startIndex, count));

        public StringBuilder Append(object value) => Append(value?.ToString());

        public StringBuilder Append(long value) => value < 0 ? Append('-').Append((ulong)-value) : Append((ulong)value);

        public StringBuilder Append(ulong value)
        {
            int count = IntegerText.CountDigits(value);
            IntegerText.WriteDigits(value, Extend(count) + count);
            return this;
        }

        public StringBuilder Append(sbyte value) => Append((long)value);
        public StringBuilder Append(byte value) => Append((ulong)value);
        public StringBuilder Append(short value) => Append((long)value);
        public StringBuilder Append(ushort value) => Append((ulong)value);
        public StringBuilder Append(int value) => Append((long)value);
        public StringBuilder Append(uint value) => Append((ulong)value);
        public StringBuilder Append(bool value) => Append(value.ToString());
        public StringBuilder Append(float value) => Append(value.ToString());
        public StringBuilder Append(double value) => Append(value.ToString());
        public StringBuilder Append(decimal value) => Append(value.ToString());
        public StringBuilder AppendLine() => Append('\n');
        public StringBuilder AppendLine(string value) => Append(value).Append('\n');

        public StringBuilder AppendJoin<T>(string separator, IEnumerable<T> values)
        {
            string before = null;
            foreach (T value in Throw.NotNull(values, nameof(values)))
            {
                Append(before).Append(value == null ? null : value.ToString());
                before = separator;
            }
            return this;
        }

        public StringBuilder AppendJoin<T>(char separator, IEnumerable<T> values) =>
            AppendJoin(separator.ToString(), values);

        public StringBuilder AppendJoin(string separator, params string[] values) =>
            Append(string.Join(separator, values));

        public StringBuilder AppendJoin(string separator, params object[] values) =>
            Append(string.Join(separator, values));

        public StringBuilder AppendJoin(string separator, ReadOnlySpan<string> values) =>
            Append(string.Join(separator, values));

        public StringBuilder AppendJoin(string separator, ReadOnlySpan<object> values) =>
            Append(string.Join(separator, values));

        public StringBuilder AppendJoin(char separator, params string[] values) =>
            Append(string.Join(separator, values));

        public StringBuilder AppendJoin(char separator, params object[] values) =>
            Append(string.Join(separator, values));

        public StringBuilder AppendJoin(char separator, ReadOnlySpan<string> values) =>
            Append(string.Join(separator, values));

        public StringBuilder AppendJoin(char separator, ReadOnlySpan<object> values) =>
            Append(string.Join(separator, values));

        public StringBuilder Insert(int index, ReadOnlySpan<char> value)
        {
            if ((uint)index > (uint)_length)
            {
                Throw.BadIndex();
            }
            Extend(value.Length);
            Content.Slice(index, _length - index - value.Length).CopyTo(Content.Slice(index + value.Length));
            value.CopyTo(Content.Slice(index));
            return this;
        }

        public StringBuilder Insert(int index, string value) => Insert(index, value.AsSpan());

        public StringBuilder Insert(int index, string value, int count)
        {
            Throw.IfNegative(count, nameof(count));
            var repeated = new StringBuilder();
            while (count-- > 0)
            {
                repeated.Append(value);
            }
            return Insert(index, repeated.ToString());
        }

        public StringBuilder Insert(int index, char[] value) => Insert(index, new ReadOnlySpan<char>(value));

        public StringBuilder Insert(int index, char[] value, int startIndex, int charCount) =>
            Insert(index, new ReadOnlySpan<char>(value, startIndex, charCount));

        public StringBuilder Insert(int index, object value) => value == null ? this : Insert(index, value?.ToString());
        public StringBuilder Insert(int index, bool value) => Insert(index, value.ToString());
        public StringBuilder Insert(int index, char value) => Insert(index, value.ToString());
        public StringBuilder Insert(int index, sbyte value) => Insert(index, value.ToString());
        public StringBuilder Insert(int index, byte value) => Insert(index, value.ToString());
        public StringBuilder Insert(int index, short value) => Insert(index, value.ToString());
        public StringBuilder Insert(int index, ushort value) => Insert(index, value.ToString());
        public StringBuilder Insert(int index, int value) => Insert(index, value.ToString());
        public StringBuilder Insert(int index, uint value) => Insert(index, value.ToString());
        public StringBuilder Insert(int index, long value) => Insert(index, value.ToString());
        public StringBuilder Insert(int index, ulong value) => Insert(index, value.ToString());
        public StringBuilder Insert(int index, float value) => Insert(index, value.ToString());
        public StringBuilder Insert(int index, double value) => Insert(index, value.ToString());
        public StringBuilder Insert(int index, decimal value) => Insert(index, value.ToString());

        public StringBuilder Remove(int startIndex, int length)
        {
            Throw.IfOutside(_length, startIndex, length);
            Content.Slice(startIndex + length).CopyTo(Content.Slice(startIndex));
            _length -= length;
            return this;
        }

        public StringBuilder Replace(char oldChar, char newChar) => Replace(oldChar, newChar, 0, _length);

        public StringBuilder Replace(char oldChar, char newChar, int startIndex, int count)
        {
            Content.Slice(startIndex, count).Replace(oldChar, newChar);
            return this;
        }

        public StringBuilder Replace(string oldValue, string newValue) => Replace(oldValue, newValue, 0, _length);

        public StringBuilder Replace(string oldValue, string newValue, int startIndex, int count)
        {
            string replaced = ToString(startIndex, count).Replace(oldValue, newValue);
            return Remove(startIndex, count).Insert(startIndex, replaced);
        }

        public StringBuilder Replace(ReadOnlySpan<char> oldValue, ReadOnlySpan<char> newValue) =>
            Replace(oldValue, newValue, 0, _length);
        public StringBuilder Replace(ReadOnlySpan<char> oldValue, ReadOnlySpan<char> newValue, int startIndex,
            int count) => Replace(oldValue.ToString(), newValue.ToString(), startIndex, count);
        public ChunkEnumerator GetChunks() => new ChunkEnumerator(_characters.AsMemory(0, _length));

        public void CopyTo(int sourceIndex, char[] destination, int destinationIndex, int count) =>
            CopyTo(sourceIndex, Throw.NotNull(destination, nameof(destination)).AsSpan(destinationIndex), count);

        public void CopyTo(int sourceIndex, Span<char> destination, int count) =>
            Content.Slice(sourceIndex, count).CopyTo(destination);

        public bool Equals(StringBuilder sb) => sb != null && Equals((ReadOnlySpan<char>)sb.Content);
        public bool Equals(ReadOnlySpan<char> span) => Content.SequenceEqual(span);
        public override string ToString() => Content.ToString();
        public string ToString(int startIndex, int length) => Content.Slice(startIndex, length).ToString();

        /// <summary>Lengthens the text, and returns the new room. It stays within one array even in a race.</summary>
        private char* Extend(int count)
        {
            char[] characters = _characters;
            int start = _length;
            while ((ulong)(uint)start + (uint)count > (uint)characters.Length)
            {
                Grow(count);
                characters = _characters;
                start = _length;
            }
            _length = start + count;
            return (char*)Buffer.AddressOf(characters, start);
        }

        private void Grow(int count)
        {
            if ((long)_length + count > MaxCapacity)
            {
                Throw.OutOfRange("requiredLength");
            }
            Capacity = Math.Min(Array.GrownLength(Capacity, _length + count), MaxCapacity);
        }

        /// <summary>There is one chunk.</summary>
        public struct ChunkEnumerator
        {
            private int _steps;

            internal ChunkEnumerator(ReadOnlyMemory<char> chunk) : this() => Current = chunk;

            public ReadOnlyMemory<char> Current { get; }

            public ChunkEnumerator GetEnumerator() => this;
            public bool MoveNext() => _steps < 1 && ++_steps == 1;
        }
    }
}
