namespace System.Threading
{
    public static class Timeout
    {
        public const int Infinite = -1;
        public static readonly TimeSpan InfiniteTimeSpan = new TimeSpan(-TimeSpan.TicksPerMillisecond);

        internal static int Check(int millisecondsTimeout) => millisecondsTimeout >= Infinite ? millisecondsTimeout
            : throw new ArgumentOutOfRangeException(nameof(millisecondsTimeout));

        internal static int From(TimeSpan timeout)
        {
            long milliseconds = timeout.Ticks / TimeSpan.TicksPerMillisecond;
            return milliseconds >= Infinite && milliseconds <= int.MaxValue ? (int)milliseconds
                : throw new ArgumentOutOfRangeException(nameof(timeout));
        }
    }
}
