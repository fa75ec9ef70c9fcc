using System.IO;
using System.Runtime.InteropServices;

namespace System.ComponentModel
{
    [Serializable]
    public class Win32Exception : ExternalException
    {
        public Win32Exception() : this(Marshal.GetLastWin32Error()) { }
        public Win32Exception(int error) : this(error, NativeFile.Describe(error)) { }
        public Win32Exception(string message) : this(Marshal.GetLastWin32Error(), message) { }
        public Win32Exception(int error, string message) : base(message) => NativeErrorCode = error;

        public int NativeErrorCode { get; }
    }
}
