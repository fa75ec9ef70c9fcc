namespace System.Threading
{
    public struct SpinWait
    {
        public int Count { get; private set; }
        public bool NextSpinWillYield => true;

        public static void SpinUntil(Func<bool> condition) => SpinUntil(condition, Timeout.Infinite);

        public static bool SpinUntil(Func<bool> condition, TimeSpan timeout) =>
            SpinUntil(condition, Timeout.From(timeout));

        public static bool SpinUntil(Func<bool> condition, int millisecondsTimeout)
        {
            long start = Environment.TickCount64;
            for (var spinner = new SpinWait(); !Throw.NotNull(condition, nameof(condition))(); spinner.SpinOnce())
            {
                if (Timeout.Check(millisecondsTimeout) != Timeout.Infinite &&
                    Environment.TickCount64 - start >= millisecondsTimeout)
                {
                    return false;
                }
            }
            return true;
        }

        public void SpinOnce() => Thread.Sleep(Count++ < 100 ? 0 : 1);
        public void Reset() => Count = 0;

        public void SpinOnce(int sleep1Threshold) => SpinOnce();
    }
}
