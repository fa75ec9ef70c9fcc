using System.Collections;
using System.Diagnostics;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.Serialization;

namespace System
{
    [Serializable]
    public class Exception
    {
        // The engine reads and writes these four by position.
        private string _message;
        private readonly Exception _inner;
        private IntPtr[] _trace;
        private int _traceCount;

        private IDictionary _data;
        private string _source;

        public Exception() { }
        public Exception(string message) => _message = message;

        public Exception(string message, Exception innerException)
        {
            _message = message;
            _inner = innerException;
        }

        internal void RestoreMessage(string message) => _message = message;

        protected Exception(SerializationInfo info, StreamingContext context)
            : this(info.GetString("Message"), (Exception)info.GetValue("InnerException", typeof(Exception))) { }

        public virtual string Message => _message ?? "The program threw '" + GetType() + "'.";
        public Exception InnerException => _inner;
        public virtual IDictionary Data => _data ?? (_data = new Hashtable());
        public int HResult { get; set; } = unchecked((int)0x80131500);
        public virtual string HelpLink { get; set; }
        public MethodBase TargetSite => Frames.Length == 0 ? null : MethodBase.FromHandle(Frames[0]);

        public virtual string Source
        {
            get => _source ?? TargetSite?.Module.Assembly.GetName().Name;
            set => _source = value;
        }

        public virtual string StackTrace => Frames.Length == 0 ? null : new StackTrace(this).ToString().TrimEnd('\n');

        internal IntPtr[] Frames
        {
            get => Array.Concat<IntPtr>(new ReadOnlySpan<IntPtr>(_trace, 0, _traceCount), FramesInFlight());
            set
            {
                _trace = value.Length == 0 ? null : (IntPtr[])value.Clone();
                _traceCount = value.Length;
            }
        }

        public virtual Exception GetBaseException()
        {
            Exception innermost = this;
            while (innermost._inner != null)
            {
                innermost = innermost._inner;
            }
            return innermost;
        }

        public virtual void GetObjectData(SerializationInfo info, StreamingContext context)
        {
            info.AddValue("Message", _message);
            info.AddValue("InnerException", _inner);
        }

        public new Type GetType() => base.GetType();

        public override string ToString()
        {
            string text = GetType().ToString();
            string message = Message;
            if (!string.IsNullOrEmpty(message))
            {
                text += ": " + message;
            }
            if (_inner != null)
            {
                text += "\n ---> " + _inner.ToString() + "\n   --- the inner exception's trace ends here ---";
            }
            string trace = StackTrace;
            return trace == null ? text : text + "\n" + trace;
        }

        /// <summary>While a filter runs, returns the frames that the exception has yet to leave.</summary>
        [MethodImpl(MethodImplOptions.InternalCall)]
        private extern IntPtr[] FramesInFlight();
    }
}
