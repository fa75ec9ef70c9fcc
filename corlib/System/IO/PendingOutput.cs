namespace System.IO
{
    /// <summary>What a StreamWriter or a BufferedStream has not yet given to its stream. While it holds anything, it
    /// is on the list of the file underneath, if there is one. The engine reads the fields by position, when it
    /// closes a file that was left open.
    ///
    /// A buffer joins the end of the list when it stops being empty. An outer buffer empties itself into an inner
    /// one before it fills again, so the list is in the order in which the file would have got the data.</summary>
    internal sealed class PendingOutput
    {
        private readonly OpenFile _file;
        private PendingOutput _next;
        private PendingOutput _previous;
        private readonly Array _items;
        public int Count;
        private readonly int _codePage;

        /// <summary>Whether a byte order mark is to come first.</summary>
        public bool NeedsMark;

        private bool _isListed;

        public PendingOutput(Stream stream, byte[] bytes) : this(stream, bytes, 0) { }

        /// <summary>items is a char[], unless the code page is zero.</summary>
        public PendingOutput(Stream stream, Array items, int codePage)
        {
            _file = stream.Destination;
            _items = items;
            _codePage = codePage;
        }

        /// <summary>Call this after adding to the buffer.</summary>
        public void Enlist()
        {
            if (_isListed || _file == null || Count == 0)
            {
                return;
            }
            lock (_file)
            {
                Join(_file.LastPending, this);
                Join(this, null);
                _isListed = true;
            }
        }

        public void Clear()
        {
            Count = 0;
            if (!_isListed)
            {
                return;
            }
            lock (_file)
            {
                Join(_previous, _next);
                _next = _previous = null;
                _isListed = false;
            }
        }

        /// <summary>Null stands for an end of the list.</summary>
        private void Join(PendingOutput earlier, PendingOutput later)
        {
            if (earlier == null)
            {
                _file.FirstPending = later;
            }
            else
            {
                earlier._next = later;
            }
            if (later == null)
            {
                _file.LastPending = earlier;
            }
            else
            {
                later._previous = earlier;
            }
        }
    }
}
