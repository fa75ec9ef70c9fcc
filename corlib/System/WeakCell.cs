using System.Runtime.CompilerServices;

namespace System
{
    /// <summary>Refers to a key without keeping it alive, and keeps a value alive for as long as the key is. Its
    /// fields are the collector's, and never change until it clears them. So there is nothing to free.</summary>
    internal sealed class WeakCell
    {
        private WeakCell() { }

        public object Key
        {
            get
            {
                object value;
                return Read(out value);
            }
        }

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern WeakCell New(object key, object value, bool tracksResurrection);

        /// <summary>Returns the key. Both it and the value are null once the key has died.</summary>
        [MethodImpl(MethodImplOptions.InternalCall)]
        public extern object Read(out object value);
    }
}
