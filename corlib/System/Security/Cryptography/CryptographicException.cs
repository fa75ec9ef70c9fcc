namespace System.Security.Cryptography
{
    [Serializable]
    public class CryptographicException : SystemException
    {
        public CryptographicException() : this("The cryptographic operation failed.") { }
        public CryptographicException(string message) : base(message) { }
        public CryptographicException(string message, Exception inner) : base(message, inner) { }
    }
}
