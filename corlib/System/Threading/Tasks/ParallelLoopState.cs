namespace System.Threading.Tasks
{
    public class ParallelLoopState
    {
        private readonly Shared _loop;

        internal ParallelLoopState(Shared loop) => _loop = loop;

        public bool IsStopped => _loop.IsStopped;
        public bool IsExceptional => _loop.HasFailed;
        public long? LowestBreakIteration => _loop.LowestBreak == long.MaxValue ? default(long?) : _loop.LowestBreak;
        public bool ShouldExitCurrentIteration => IsStopped || IsExceptional || _loop.LowestBreak < Index;
        internal long Index { get; set; }

        public void Stop() => _loop.IsStopped = true;

        public void Break()
        {
            lock (_loop)
            {
                _loop.LowestBreak = Math.Min(_loop.LowestBreak, Index);
            }
        }

        internal sealed class Shared
        {
            public volatile bool IsStopped;
            public volatile bool HasFailed;
            public long LowestBreak = long.MaxValue;
        }
    }
}
