using System.Runtime.InteropServices;

namespace System.Collections
{
    [Serializable]
    public sealed class BitArray : ICollection, ICloneable
    {
        private int[] _words;
        private int _length;

        public BitArray(int length) => Length = length;
        public BitArray(int length, bool defaultValue) : this(length) => SetAll(defaultValue);

        public BitArray(int[] values)
            : this(MemoryMarshal.AsBytes(Throw.NotNull(values, nameof(values)).AsSpan()).ToArray()) { }

        public BitArray(byte[] bytes) : this(checked(Throw.NotNull(bytes, nameof(bytes)).Length * 8)) =>
            Buffer.BlockCopy(bytes, 0, _words, 0, bytes.Length);

        public BitArray(BitArray bits) : this(Throw.NotNull(bits, nameof(bits))._length) => Or(bits);

        public BitArray(bool[] values) : this(Throw.NotNull(values, nameof(values)).Length)
        {
            for (int i = 0; i < _length; i++)
            {
                this[i] = values[i];
            }
        }

        public int Count => _length;
        public bool IsReadOnly => false;
        public bool IsSynchronized => false;
        public object SyncRoot => this;

        public int Length
        {
            get => _length;

            set
            {
                Throw.IfNegative(value, nameof(value));
                Array.Resize(ref _words, (int)((value + 31L) / 32));
                _length = value;
                Trim();
            }
        }

        public bool this[int index]
        {
            get => Get(index);
            set => Set(index, value);
        }

        public bool Get(int index) => (Word(index) >> index & 1) != 0;

        public void Set(int index, bool value) =>
            Word(index) = value ? Word(index) | 1 << index : Word(index) & ~(1 << index);

        public void SetAll(bool value)
        {
            _words.AsSpan().Fill(value ? -1 : 0);
            Trim();
        }

        public BitArray And(BitArray value) => Combine(value, (x, y) => x & y);
        public BitArray Xor(BitArray value) => Combine(value, (x, y) => x ^ y);
        public BitArray Or(BitArray value) => Combine(value, (x, y) => x | y);
        public BitArray Not() => Combine(this, (x, y) => ~x);
        public bool HasAnySet() => Array.Exists(_words, word => word != 0);
        public bool HasAllSet() => !new BitArray(this).Not().HasAnySet();
        public object Clone() => new BitArray(this);

        public BitArray LeftShift(int count)
        {
            Throw.IfNegative(count, nameof(count));
            for (int i = _length - 1; i >= 0; i--)
            {
                this[i] = i >= count && this[i - count];
            }
            return this;
        }

        public BitArray RightShift(int count)
        {
            Throw.IfNegative(count, nameof(count));
            for (int i = 0; i < _length; i++)
            {
                this[i] = count < _length - i && this[i + count];
            }
            return this;
        }

        public IEnumerator GetEnumerator()
        {
            for (int i = 0; i < _length; i++)
            {
                yield return this[i];
            }
        }

        public void CopyTo(Array array, int index)
        {
            if (array is int[])
            {
                _words.CopyTo(array, index);
            }
            else if (array is byte[])
            {
                Buffer.BlockCopy(_words, 0, array, index, (int)((_length + 7L) / 8));
            }
            else
            {
                Copier.CopyUntyped(this, _length, array, index);
            }
        }

        private ref int Word(int index)
        {
            if ((uint)index >= (uint)_length)
            {
                Throw.BadIndex();
            }
            return ref _words[index >> 5];
        }

        private void Trim()
        {
            if (_length % 32 != 0)
            {
                _words[_length / 32] &= (1 << _length) - 1;
            }
        }

        private BitArray Combine(BitArray value, Func<int, int, int> operation)
        {
            if (Throw.NotNull(value, nameof(value))._length != _length)
            {
                Throw.Argument("The two bit arrays differ in length.");
            }
            for (int i = 0; i < _words.Length; i++)
            {
                _words[i] = operation(_words[i], value._words[i]);
            }
            Trim();
            return this;
        }
    }
}
