namespace System.Threading
{
    [Flags]
    public enum ThreadState
    {
        Running = 0,
        Background = 4,
        Unstarted = 8,
        Stopped = 0x10,
        WaitSleepJoin = 0x20,
    }
}
