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

        public int ParticipantCount { get; private set; }
        public int ParticipantsRemaining { get; private set; }
        public long CurrentPhaseNumber { get; private set; }

        public void SignalAndWait() => SignalAndWait(Timeout.Infinite);
        public void SignalAndWait(CancellationToken cancellationToken) =>
            SignalAndWait(Timeout.Infinite, cancellationToken);
        public bool SignalAndWait(TimeSpan timeout) => SignalAndWait(Timeout.From(timeout));
        public bool SignalAndWait(TimeSpan timeout, CancellationToken cancellationToken) =>
            SignalAndWait(Timeout.From(timeout), cancellationToken);
        public bool SignalAndWait(int millisecondsTimeout) =>
            SignalAndWait(millisecondsTimeout, default(CancellationToken));
        public long AddParticipant() => AddParticipants(1);
        public void RemoveParticipant() => RemoveParticipants(1);

        public bool SignalAndWait(int millisecondsTimeout, CancellationToken cancellationToken)
        {
            cancellationToken.ThrowIfCancellationRequested();
            lock (_gate)
            {
                long phase = CurrentPhaseNumber;
                Arrive(1);
                try
                {
                    return phase != CurrentPhaseNumber || Waiting.Until(_gate, () =>
                        phase != CurrentPhaseNumber, millisecondsTimeout, cancellationToken);
                }
                finally
                {
                    ParticipantsRemaining += phase == CurrentPhaseNumber ? 1 : 0;
                }
            }
        }

        public long AddParticipants(int participantCount)
        {
            ArgumentOutOfRangeException.ThrowIfNegativeOrZero(participantCount, nameof(participantCount));
            lock (_gate)
            {
                ParticipantCount += participantCount;
                ParticipantsRemaining += participantCount;
                return CurrentPhaseNumber;
            }
        }

        public void RemoveParticipants(int participantCount)
        {
            lock (_gate)
            {
                ParticipantCount -= participantCount > 0 && participantCount <= ParticipantsRemaining ? participantCount
                    : throw new ArgumentOutOfRangeException(nameof(participantCount));
                Arrive(participantCount);
            }
        }

        public void Dispose() { }

        private void Arrive(int count)
        {
            if (count > ParticipantsRemaining)
            {
                Throw.InvalidOperation("Nobody takes part in the barrier.");
            }
            ParticipantsRemaining -= count;
            if (ParticipantsRemaining != 0 || ParticipantCount == 0)
            {
                return;
            }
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
    }
}
