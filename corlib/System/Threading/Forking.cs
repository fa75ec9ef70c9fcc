using System.Runtime.CompilerServices;

namespace System.Threading
{
    /// <summary>Keeps the pool, the timers and the count of threads true across fork(), whose child has only the
    /// thread that forked. The engine calls these methods, in each domain that has started a thread.
    ///
    /// The child starts no thread until managed code goes on there. Most children only call exec, and must not run
    /// the parent's timers a second time meanwhile.</summary>
    internal static class Forking
    {
        // Only a thread that was interrupted keeps one of the gates for this many milliseconds.
        private const int Patience = 1000;

        private static bool s_isStalled;

        /// <summary>How many forks lie between the domain's first process and this one.</summary>
        public static int Generation { get; private set; }

        /// <summary>In the order in which threads take them.</summary>
        private static object[] Gates => new[] { Alarm.Gate, ThreadPool.Gate, Lifetime.Gate };

        /// <summary>Starts the threads that the child needs for the timers and work that it inherited.</summary>
        public static void Resume()
        {
            if (s_isStalled)
            {
                s_isStalled = false;
                Alarm.Resume();
                ThreadPool.Resume();
            }
        }

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void RequestNotice();

        /// <summary>With the gates held, no thread is halfway through a change when the process is copied.</summary>
        private static void Before()
        {
            foreach (object gate in Gates)
            {
                Monitor.TryEnter(gate, Patience);
            }
        }

        private static void InParent()
        {
            foreach (object gate in Gates)
            {
                if (Monitor.IsEntered(gate))
                {
                    Monitor.Exit(gate);
                }
            }
        }

        private static void InChild()
        {
            Thread survivor = Thread.CurrentThread;
            Generation++;
            s_isStalled = true;
            survivor.Generation = Generation;
            Alarm.ForgetThread();
            ThreadPool.ForgetThreads(survivor.IsThreadPoolThread ? 1 : 0);
            Lifetime.ForgetThreads(survivor.KeepsProcessAlive ? 1 : 0);
            InParent();
        }
    }
}
