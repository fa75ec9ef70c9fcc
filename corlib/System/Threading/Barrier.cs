namespace System.Threading
{
    public class Barrier : IDisposable
    {
        private readonly object _gate = new object();
        private readonly Action<Barrier> _afterPhase;

        public Barrier(int participantCount) : this(participantCount, null) { }

        public Barrier(int participantCount, Action<Barrier> postPhaseAction)
        {
            Throw.IfNegative(participantCount, nameof(participantCount));
            ParticipantCount = ParticipantsRemaining = participantCount;
            _afterPhase = postPhaseAction;
        }

        public int ParticipantCount { get; }
        public int ParticipantsRemaining { get; private set; }
        public long CurrentPhaseNumber { get; private set; }

        public void SignalAndWait()
        {
            lock (_gate)
            {
                long phase = CurrentPhaseNumber;
                if (--ParticipantsRemaining == 0)
                {
                    try
                    {
                        _afterPhase?.Invoke(this);
                    }
                    finally
                    {
                        ParticipantsRemaining = ParticipantCount;
                        CurrentPhaseNumber++;
                        Monitor.PulseAll(_gate);
                    }
                }
                while (phase == CurrentPhaseNumber)
                {
                    Monitor.Wait(_gate);
                }
            }
        }

        public void Dispose() { }
    }
}
