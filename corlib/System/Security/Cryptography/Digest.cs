using System.Runtime.CompilerServices;

namespace System.Security.Cryptography
{
    /// <summary>One of nettle's hashes, whose state is in an array.</summary>
    internal unsafe struct Digest
    {
        private readonly DigestKind _kind;
        private readonly byte[] _state;
        public Digest(DigestKind kind) => _state = Start(_kind = kind);

        public Digest Add(ReadOnlySpan<byte> bytes)
        {
            Update(_kind, _state, bytes.Pointer, bytes.Length);
            return this;
        }

        public byte[] Finish() => Finish(_kind, _state);

        public static int Deliver(byte[] hash, Span<byte> destination)
        {
            hash.CopyTo(destination);
            return hash.Length;
        }

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern byte[] Start(DigestKind kind);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern void Update(DigestKind kind, byte[] state, void* bytes, int count);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern byte[] Finish(DigestKind kind, byte[] state);
    }
}
