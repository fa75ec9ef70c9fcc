namespace System
{
    public unsafe ref struct RuntimeArgumentHandle
    {
        /// <summary>A count, and then an address and a type for each argument.</summary>
        internal readonly IntPtr* List;
    }
}
