namespace System.Threading.Tasks
{
    public struct ParallelLoopResult
    {
        public bool IsCompleted { get; internal set; }
    }
}
