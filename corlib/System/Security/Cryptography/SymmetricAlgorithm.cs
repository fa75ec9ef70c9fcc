namespace System.Security.Cryptography
{
    /// <summary>The base of a library's own ciphers. corlib has none.</summary>
    public abstract class SymmetricAlgorithm : IDisposable
    {
        protected int BlockSizeValue;
        protected int KeySizeValue;
        protected byte[] KeyValue;
        protected byte[] IVValue;
        protected KeySizes[] LegalBlockSizesValue;
        protected KeySizes[] LegalKeySizesValue;

        public virtual int BlockSize
        {
            get => BlockSizeValue;
            set => BlockSizeValue = value;
        }

        public virtual int KeySize
        {
            get => KeySizeValue;
            set => KeySizeValue = value;
        }

        public virtual KeySizes[] LegalBlockSizes => LegalBlockSizesValue;
        public virtual KeySizes[] LegalKeySizes => LegalKeySizesValue;

        public virtual byte[] Key
        {
            get
            {
                if (KeyValue == null)
                {
                    GenerateKey();
                }
                return (byte[])KeyValue.Clone();
            }

            set => KeyValue = (byte[])Throw.NotNull(value, nameof(value)).Clone();
        }

        public virtual byte[] IV
        {
            get
            {
                if (IVValue == null)
                {
                    GenerateIV();
                }
                return (byte[])IVValue.Clone();
            }

            set => IVValue = (byte[])Throw.NotNull(value, nameof(value)).Clone();
        }

        public abstract void GenerateKey();
        public abstract void GenerateIV();
        public virtual ICryptoTransform CreateEncryptor() => CreateEncryptor(Key, IV);
        public abstract ICryptoTransform CreateEncryptor(byte[] rgbKey, byte[] rgbIV);
        public virtual ICryptoTransform CreateDecryptor() => CreateDecryptor(Key, IV);
        public abstract ICryptoTransform CreateDecryptor(byte[] rgbKey, byte[] rgbIV);
        public void Dispose() => Dispose(true);

        protected virtual void Dispose(bool disposing)
        {
            KeyValue.AsSpan().Clear();
            KeyValue = null;
        }
    }
}
