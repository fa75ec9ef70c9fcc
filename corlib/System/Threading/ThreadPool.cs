using System.Collections.Generic;

namespace System.Threading
{
    /// <summary>Has a thread for each processor, and adds one whenever queued work has made no progress for a
    /// while.</summary>
    public static class ThreadPool
    {
        private const int StarvationTime = 20;
        private const int IdleTime = 20000;
        private const int ThreadLimit = 32767;

        private static readonly Queue<Action> s_work = new Queue<Action>();
        private static int s_minimum = Environment.ProcessorCount;
        private static int s_idleCount;
        private static bool s_isWatched;

        public static int ThreadCount { get; private set; }
        public static long PendingWorkItemCount => s_work.Count;
        internal static object Gate => s_work;
        private static long Taken { get; set; }

        public static bool QueueUserWorkItem(WaitCallback callBack) => QueueUserWorkItem(callBack, null);

        public static bool QueueUserWorkItem(WaitCallback callBack, object state) =>
            QueueUserWorkItem<object>(Throw.NotNull(callBack, nameof(callBack)).Invoke, state, false);

        public static bool QueueUserWorkItem<TState>(Action<TState> callBack, TState state, bool preferLocal)
        {
            Throw.IfNull(callBack, nameof(callBack));
            return Post(ExecutionContext.Flow(() => callBack(state)));
        }

        public static bool UnsafeQueueUserWorkItem(WaitCallback callBack, object state) => Post(() => callBack(state));

        public static void GetMinThreads(out int workerThreads, out int completionPortThreads)
        {
            workerThreads = s_minimum;
            completionPortThreads = 1;
        }

        public static void GetMaxThreads(out int workerThreads, out int completionPortThreads)
        {
            workerThreads = ThreadLimit;
            completionPortThreads = 1;
        }

        public static void GetAvailableThreads(out int workerThreads, out int completionPortThreads)
        {
            lock (s_work)
            {
                workerThreads = ThreadLimit - (ThreadCount - s_idleCount);
                completionPortThreads = 1;
            }
        }

        public static bool SetMinThreads(int workerThreads, int completionPortThreads)
        {
            bool isValid = (uint)workerThreads <= ThreadLimit && completionPortThreads >= 0;
            s_minimum = isValid ? Math.Max(workerThreads, 1) : s_minimum;
            return isValid;
        }

        internal static bool Post(Action work)
        {
            lock (s_work)
            {
                s_work.Enqueue(work);
                Monitor.Pulse(s_work);
                Staff();
            }
            return true;
        }

        internal static void ForgetThreads(int survivorCount)
        {
            ThreadCount = survivorCount;
            s_idleCount = 0;
            s_isWatched = false;
        }

        internal static void Resume()
        {
            lock (s_work)
            {
                for (int i = 0; i <= s_minimum && i < s_work.Count; i++)
                {
                    Staff();
                }
            }
        }

        /// <summary>Sees to it that a thread will come for the queued work. Needs the lock.</summary>
        private static void Staff()
        {
            if (s_work.Count > s_idleCount && ThreadCount < s_minimum)
            {
                AddWorker();
            }
            else if (s_work.Count > s_idleCount && !s_isWatched)
            {
                s_isWatched = true;
                new Thread(Watch) { IsBackground = true }.Start();
            }
        }

        private static void AddWorker()
        {
            new Thread(Work) { IsBackground = true, IsThreadPoolThread = true }.Start();
            ThreadCount++;
        }

        private static void Watch()
        {
            while (true)
            {
                long taken = Taken;
                Thread.Sleep(StarvationTime);
                lock (s_work)
                {
                    s_isWatched = s_work.Count != 0;
                    if (!s_isWatched)
                    {
                        return;
                    }
                    if (Taken == taken && ThreadCount < ThreadLimit)
                    {
                        AddWorker();
                    }
                }
            }
        }

        private static void Work()
        {
            Action work = null;
            try
            {
                while ((work = Take()) != null)
                {
                    ExecutionContext.Current = null;
                    SynchronizationContext.SetSynchronizationContext(null);
                    work();
                }
            }
            finally
            {
                // Under a host, the process outlives work that throws or exits, and only this thread is lost.
                if (work != null)
                {
                    lock (s_work)
                    {
                        ThreadCount--;
                        Staff();
                    }
                }
            }
        }

        private static Action Take()
        {
            lock (s_work)
            {
                s_idleCount++;
                for (bool isWoken = true; s_work.Count == 0 && isWoken;)
                {
                    isWoken = Monitor.Wait(s_work, IdleTime);
                }
                s_idleCount--;
                Taken++;
                ThreadCount -= s_work.TryDequeue(out Action work) ? 0 : 1;
                return work;
            }
        }
    }
}
