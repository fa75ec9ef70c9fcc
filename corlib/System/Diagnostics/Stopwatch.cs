using System.Runtime.CompilerServices;

namespace System.Diagnostics
{
    public class Stopwatch
    {
        public static readonly long Frequency = 1000000000;
        public static readonly bool IsHighResolution = true;
        private const int NanosecondsPerTick = 100;

        private long _elapsed;
        private long _started;

        public bool IsRunning { get; private set; }
        public long ElapsedTicks => _elapsed + (IsRunning ? GetTimestamp() - _started : 0);
        public TimeSpan Elapsed => GetElapsedTime(0, ElapsedTicks);
        public long ElapsedMilliseconds => Elapsed.Ticks / TimeSpan.TicksPerMillisecond;

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern long GetTimestamp();

        public static TimeSpan GetElapsedTime(long startingTimestamp) =>
            GetElapsedTime(startingTimestamp, GetTimestamp());

        public static TimeSpan GetElapsedTime(long startingTimestamp, long endingTimestamp) =>
            new TimeSpan((endingTimestamp - startingTimestamp) / NanosecondsPerTick);

        public static Stopwatch StartNew()
        {
            var watch = new Stopwatch();
            watch.Start();
            return watch;
        }

        public void Start()
        {
            _started = IsRunning ? _started : GetTimestamp();
            IsRunning = true;
        }

        public void Stop()
        {
            _elapsed = ElapsedTicks;
            IsRunning = false;
        }

        public void Reset()
        {
            _elapsed = 0;
            IsRunning = false;
        }

        public void Restart()
        {
            Reset();
            Start();
        }

        public override string ToString() => Elapsed.ToString();
    }
}
