using System.Collections.Generic;

namespace System.Threading
{
    /// <summary>Each thread owns its values, in a table in which every ThreadLocal has a number. So a value goes when
    /// its thread ends, and when its ThreadLocal is disposed of or collected.</summary>
    public class ThreadLocal<T> : IDisposable
    {
        private const int FirstSweep = 16;

        private static readonly Stack<int> s_freeNumbers = new Stack<int>();
        private static int s_numberCount;

        [ThreadStatic]
        private static Cell[] t_cells;

        // The cells of all threads. The list is also the lock, and the mark by which this object knows its cells.
        private readonly List<WeakReference> _cells = new List<WeakReference>();

        // Keeps the cells of threads that have ended; null unless all values are tracked.
        private readonly List<Cell> _tracked;
        private readonly Func<T> _factory;
        private readonly int _number = TakeNumber();
        private int _sweepAt = FirstSweep;
        private bool _isDisposed;

        public ThreadLocal() { }
        public ThreadLocal(bool trackAllValues) => _tracked = trackAllValues ? new List<Cell>() : null;
        public ThreadLocal(Func<T> valueFactory) : this(valueFactory, false) { }

        public ThreadLocal(Func<T> valueFactory, bool trackAllValues) : this(trackAllValues) =>
            _factory = Throw.NotNull(valueFactory, nameof(valueFactory));

        ~ThreadLocal() => Dispose(false);

        public bool IsValueCreated => Find() != null;

        public IList<T> Values
        {
            get
            {
                if (_tracked == null)
                {
                    Throw.InvalidOperation("Values needs a ThreadLocal that was made with trackAllValues.");
                }
                lock (_cells)
                {
                    ObjectDisposedException.ThrowIf(_isDisposed, this);
                    return _tracked.ConvertAll(cell => cell.Value);
                }
            }
        }

        public T Value
        {
            get
            {
                T value = (Find() ?? Store(_factory == null ? default(T) : _factory())).Value;

                // The finaliser would clear the cell.
                GC.KeepAlive(this);
                return value;
            }

            set => Store(value);
        }

        public void Dispose()
        {
            Dispose(true);
            GC.SuppressFinalize(this);
        }

        public override string ToString() => Value.ToString();

        protected virtual void Dispose(bool disposing)
        {
            lock (_cells)
            {
                if (_isDisposed)
                {
                    return;
                }
                _isDisposed = true;
                foreach (WeakReference reference in _cells)
                {
                    (reference.Target as Cell)?.Clear();
                }
                _cells.Clear();
                _tracked?.Clear();
            }
            lock (s_freeNumbers)
            {
                s_freeNumbers.Push(_number);
            }
        }

        private static int TakeNumber()
        {
            lock (s_freeNumbers)
            {
                return s_freeNumbers.TryPop(out int number) ? number : s_numberCount++;
            }
        }

        private Cell Find()
        {
            ObjectDisposedException.ThrowIf(_isDisposed, this);
            Cell[] cells = t_cells;
            Cell cell = cells != null && _number < cells.Length ? cells[_number] : null;
            return cell != null && cell.Owner == _cells ? cell : null;
        }

        private Cell Store(T value)
        {
            Cell cell = Find();
            if (cell != null)
            {
                cell.Value = value;
                return cell;
            }
            if (t_cells == null || _number >= t_cells.Length)
            {
                Array.Resize(ref t_cells, 2 * _number + 1);
            }
            cell = new Cell { Owner = _cells, Value = value };
            lock (_cells)
            {
                if (_cells.Count >= _sweepAt)
                {
                    _cells.RemoveAll(reference => !reference.IsAlive);
                    _sweepAt = 2 * _cells.Count + FirstSweep;
                }
                _cells.Add(new WeakReference(cell));
                _tracked?.Add(cell);
            }
            return t_cells[_number] = cell;
        }

        private sealed class Cell
        {
            public object Owner;
            public T Value;

            public void Clear()
            {
                Owner = null;
                Value = default(T);
            }
        }
    }
}
