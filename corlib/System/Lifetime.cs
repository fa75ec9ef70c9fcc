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

        public static object Gate => typeof(Lifetime);

        public static void ForgetThreads(int survivorCount) => s_foregroundCount = survivorCount;

        public static void CountForeground(int change)
        {
            RequestShutdown();
            lock (Gate)
            {
                s_foregroundCount += change;
                Monitor.PulseAll(Gate);
            }
        }

        public static void Shutdown()
        {
            lock (Gate)
            {
                while (s_foregroundCount > 0)
                {
                    Monitor.Wait(Gate);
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
