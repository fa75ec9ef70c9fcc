namespace System.Runtime.InteropServices
{
    public struct HandleRef
    {
        public HandleRef(object wrapper, IntPtr handle)
        {
            Handle = handle;
            Wrapper = wrapper;
        }

        public IntPtr Handle { get; }
        public object Wrapper { get; }

        public static explicit operator IntPtr(HandleRef value) => value.Handle;
    }
}
