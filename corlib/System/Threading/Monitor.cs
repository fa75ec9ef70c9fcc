using System.Runtime.CompilerServices;

namespace System.Threading
{
    public static class Monitor
    {
        public static void Enter(object obj) => Acquire(Throw.NotNull(obj, nameof(obj)), Timeout.Infinite);
        public static void Enter(object obj, ref bool lockTaken) => TryEnter(obj, Timeout.Infinite, ref lockTaken);
        public static bool TryEnter(object obj) => TryEnter(obj, 0);
        public static bool TryEnter(object obj, TimeSpan timeout) => TryEnter(obj, Timeout.From(timeout));

        public static bool TryEnter(object obj, int millisecondsTimeout) =>
            Acquire(Throw.NotNull(obj, nameof(obj)), Timeout.Check(millisecondsTimeout));

        public static void TryEnter(object obj, ref bool lockTaken) => TryEnter(obj, 0, ref lockTaken);

        public static void TryEnter(object obj, TimeSpan timeout, ref bool lockTaken) =>
            TryEnter(obj, Timeout.From(timeout), ref lockTaken);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void TryEnter(object obj, int millisecondsTimeout, ref bool lockTaken)
        {
            if (lockTaken)
            {
                Throw.Argument("lockTaken has to be false before the call.", nameof(lockTaken));
            }
            lockTaken = TryEnter(obj, millisecondsTimeout);
        }

        public static void Exit(object obj) => Release(Throw.NotNull(obj, nameof(obj)));
        public static bool IsEntered(object obj) => IsHeld(Throw.NotNull(obj, nameof(obj)));
        public static bool Wait(object obj) => Wait(obj, Timeout.Infinite);
        public static bool Wait(object obj, TimeSpan timeout) => Wait(obj, Timeout.From(timeout));

        public static bool Wait(object obj, int millisecondsTimeout) =>
            Await(Throw.NotNull(obj, nameof(obj)), Timeout.Check(millisecondsTimeout));

        public static void Pulse(object obj) => Wake(Throw.NotNull(obj, nameof(obj)), false);
        public static void PulseAll(object obj) => Wake(Throw.NotNull(obj, nameof(obj)), true);

        public static bool Wait(object obj, int millisecondsTimeout, bool exitContext) =>
            Wait(obj, millisecondsTimeout);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern bool Acquire(object obj, int timeout);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern void Release(object obj);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern bool IsHeld(object obj);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern bool Await(object obj, int timeout);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern void Wake(object obj, bool wakesAll);
    }
}
