namespace System.Security.Cryptography
{
    public abstract class KeyedHashAlgorithm : HashAlgorithm
    {
        protected byte[] KeyValue;

        public virtual byte[] Key { get => (byte[])KeyValue.Clone(); set => KeyValue = (byte[])value.Clone(); }
    }
}
