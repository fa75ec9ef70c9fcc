using System.Runtime.CompilerServices;

namespace System.Runtime.ExceptionServices
{
    public sealed class ExceptionDispatchInfo
    {
        private readonly IntPtr[] _frames;

        private ExceptionDispatchInfo(Exception source)
        {
            SourceException = source;
            _frames = source.Frames;
        }

        public Exception SourceException { get; }

        public static ExceptionDispatchInfo Capture(Exception source) =>
            new ExceptionDispatchInfo(source ?? throw new ArgumentNullException(nameof(source)));

        public static void Throw(Exception source) => Capture(source).Throw();

        public void Throw()
        {
            SourceException.Frames = _frames;
            Rethrow(SourceException);
        }

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern void Rethrow(Exception exception);
    }
}
