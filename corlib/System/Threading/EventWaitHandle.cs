namespace System.Threading
{
    public class EventWaitHandle : WaitHandle
    {
        private readonly EventResetMode _mode;
        private volatile bool _isSet;

        public EventWaitHandle(bool initialState, EventResetMode mode)
        {
            _isSet = initialState;
            _mode = mode;
        }

        internal override bool IsSignaled => _isSet;

        public bool Set()
        {
            RequireOpen();
            return Raise();
        }

        /// <summary>For a handle that was given out, and that its user may have closed.</summary>
        internal bool Raise()
        {
            lock (Gate)
            {
                return _isSet = Waiting.Wake(Gate);
            }
        }

        public bool Reset()
        {
            RequireOpen();
            lock (Gate)
            {
                _isSet = false;
            }
            return true;
        }

        internal override void Take() => _isSet = _mode == EventResetMode.ManualReset;
    }
}
