namespace System.IO
{
    /// <summary>The part of a FileStream that the engine keeps a list of, so that unloading a domain can write out
    /// and close what was left open. It does not refer to its stream, which can therefore be finalised. The engine
    /// reads the fields by position.</summary>
    internal sealed class OpenFile
    {
        public const int BufferSize = 4096;

        private OpenFile _nextInDomain;
        private OpenFile _previousInDomain;
        public readonly byte[] Buffer = new byte[BufferSize];

        /// <summary>The list of what writers and streams on top of this file have buffered.</summary>
        public PendingOutput FirstPending;

        public PendingOutput LastPending;

        private byte[] _doomedPath;

        /// <summary>Where in the file the buffer starts.</summary>
        public long Offset;

        private long _progressAtFork;

        /// <summary>Negative unless the file is open.</summary>
        public int Descriptor = -1;

        /// <summary>The stream's position in the buffer.</summary>
        public int Used;

        /// <summary>Whether the bytes before that position are yet to be written.</summary>
        public bool IsDirty;

        public bool IsSeekable;

        private bool _isInherited;
        private bool _isStandard;
    }
}
