using System;
using System.Runtime.InteropServices;

namespace Microsoft.Win32.SafeHandles
{
    public abstract class SafeHandleZeroOrMinusOneIsInvalid : SafeHandle
    {
        protected SafeHandleZeroOrMinusOneIsInvalid(bool ownsHandle) : base(IntPtr.Zero, ownsHandle) { }

        public override bool IsInvalid => handle == IntPtr.Zero || handle == (IntPtr)(-1);
    }
}
