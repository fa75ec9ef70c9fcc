namespace System.Text.RegularExpressions
{
    public class Group : Capture
    {
        private readonly int[] _bounds;

        internal Group(string text, string name, int[] bounds) : base(text, bounds.Length == 0 ? 0
            : bounds[bounds.Length - 2], bounds.Length == 0 ? 0 : bounds[bounds.Length - 1])
        {
            Name = name;
            _bounds = bounds;
        }

        public string Name { get; }
        public bool Success => _bounds.Length != 0;

        public CaptureCollection Captures
        {
            get
            {
                var all = new Capture[_bounds.Length / 2];
                for (int i = 0; i < all.Length; i++)
                {
                    all[i] = new Capture(Text, _bounds[2 * i], _bounds[2 * i + 1]);
                }
                return new CaptureCollection(all);
            }
        }
    }
}
