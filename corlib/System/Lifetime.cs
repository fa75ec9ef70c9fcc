using System.Runtime.CompilerServices;
using System.Threading;

namespace System
{
    /// <summary>The end of a program. The engine calls Shutdown and OnUnhandled.</summary>
    internal static class Lifetime
    {
        public static EventHandler ProcessExit;
        public static UnhandledExceptionEventHandler UnhandledException;
        private static int s_foregroundCount;

        public static void CountForeground(int change)
        {
            RequestShutdown();
            lock (typeof(Lifetime))
            {
                s_foregroundCount += change;
                Monitor.PulseAll(typeof(Lifetime));
            }
        }

        public static void Shutdown()
        {
            lock (typeof(Lifetime))
            {
                while (s_foregroundCount > 0)
                {
                    Monitor.Wait(typeof(Lifetime));
                }
            }
            RaiseExit();
        }

        public static void RaiseExit() =>
            Interlocked.Exchange(ref ProcessExit, null)?.Invoke(AppDomain.CurrentDomain, EventArgs.Empty);

        public static void OnUnhandled(object exception) =>
            UnhandledException?.Invoke(AppDomain.CurrentDomain, new UnhandledExceptionEventArgs(exception, true));

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void RequestShutdown();
    }
}
