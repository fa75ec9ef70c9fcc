using System.Reflection;

namespace System.IO
{
    internal enum FileKind
    {
        Missing,
        Regular,
        Directory,
        Other,
    }
}
