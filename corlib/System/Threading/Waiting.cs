using System.IO;

namespace System.Threading
{
    internal static class Waiting
    {
        /// <summary>Tests attempt, with gate locked, each time that gate is woken, until it succeeds.</summary>
        public static bool Until(object gate, Func<bool> attempt, int millisecondsTimeout, CancellationToken token)
        {
            Forking.Resume();
            long deadline = Environment.TickCount64 + Timeout.Check(millisecondsTimeout) + 1;
            CancellationTokenRegistration waking = token.CanBeCanceled ? WakeOnCancel(gate, token)
                : default(CancellationTokenRegistration);
            try
            {
                lock (gate)
                {
                    while (true)
                    {
                        token.ThrowIfCancellationRequested();
                        if (attempt())
                        {
                            return true;
                        }
                        long left = millisecondsTimeout > 0
                            ? Math.Clamp(deadline - Environment.TickCount64, 0, int.MaxValue) : millisecondsTimeout;
                        if (left == 0)
                        {
                            return false;
                        }
                        Monitor.Wait(gate, (int)left);
                    }
                }
            }
            finally
            {
                // Dispose would wait for a callback that needs gate, which the caller may hold.
                waking.Unregister();
            }
        }

        /// <summary>Returns true, so that an attempt can end with it.</summary>
        public static bool Wake(object gate)
        {
            lock (gate)
            {
                Monitor.PulseAll(gate);
            }
            return true;
        }

        private static CancellationTokenRegistration WakeOnCancel(object gate, CancellationToken token) =>
            token.RegisterPlain(() => Wake(gate));
    }
}
