using System.IO;

namespace System.Security.Cryptography
{
    public abstract unsafe class HashAlgorithm : ICryptoTransform
    {
        protected int HashSizeValue;
        protected internal byte[] HashValue;

        public virtual bool CanReuseTransform => true;
        public virtual bool CanTransformMultipleBlocks => true;
        public virtual int InputBlockSize => 1;
        public virtual int OutputBlockSize => 1;
        public virtual int HashSize => HashSizeValue;
        public virtual byte[] Hash => (byte[])HashValue?.Clone();

        public abstract void Initialize();
        public void Clear() => Dispose();
        public void Dispose() => Dispose(true);

        public byte[] ComputeHash(byte[] buffer) =>
            ComputeHash(buffer, 0, Throw.NotNull(buffer, nameof(buffer)).Length);

        public byte[] ComputeHash(byte[] buffer, int offset, int count)
        {
            TransformBlock(buffer, offset, count, null, 0);
            HashValue = HashFinal();
            Initialize();
            return Hash;
        }

        public byte[] ComputeHash(Stream inputStream)
        {
            var buffer = new byte[4096];
            for (int count; (count =
                Throw.NotNull(inputStream, nameof(inputStream)).Read(buffer, 0, buffer.Length)) > 0;)
            {
                HashCore(buffer, 0, count);
            }
            return ComputeHash(buffer, 0, 0);
        }

        public int TransformBlock(byte[] inputBuffer, int inputOffset, int inputCount, byte[] outputBuffer,
            int outputOffset)
        {
            Span<byte> input = Stream.Part(inputBuffer, inputOffset, inputCount);
            HashCore(inputBuffer, inputOffset, inputCount);
            if (outputBuffer != null)
            {
                input.CopyTo(outputBuffer.AsSpan(outputOffset));
            }
            return inputCount;
        }

        public byte[] TransformFinalBlock(byte[] inputBuffer, int inputOffset, int inputCount)
        {
            ComputeHash(inputBuffer, inputOffset, inputCount);
            return inputBuffer.AsSpan(inputOffset, inputCount).ToArray();
        }

        protected abstract void HashCore(byte[] array, int ibStart, int cbSize);
        protected abstract byte[] HashFinal();
        protected virtual void Dispose(bool disposing) { }
    }
}
