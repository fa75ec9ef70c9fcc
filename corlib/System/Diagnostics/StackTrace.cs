using System.Text;

namespace System.Diagnostics
{
    /// <summary>The frames that an exception has left. The engine does not walk a live stack.</summary>
    public class StackTrace
    {
        private readonly StackFrame[] _frames;

        public StackTrace(Exception e) =>
            _frames = Array.ConvertAll(Throw.NotNull(e, nameof(e)).Frames, method => new StackFrame(method));

        public StackTrace(Exception e, bool fNeedFileInfo) : this(e) { }

        public virtual int FrameCount => _frames.Length;

        public virtual StackFrame GetFrame(int index) => (uint)index < (uint)_frames.Length ? _frames[index] : null;
        public virtual StackFrame[] GetFrames() => (StackFrame[])_frames.Clone();

        public override string ToString()
        {
            var text = new StringBuilder();
            foreach (StackFrame frame in _frames)
            {
                if (frame.GetMethod().DeclaringType != typeof(Throw))
                {
                    text.Append("   at ").Append(frame).Append('\n');
                }
            }
            return text.ToString();
        }
    }
}
