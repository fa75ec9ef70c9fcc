namespace System.Runtime.InteropServices
{
    public enum CallingConvention
    {
        Winapi = 1,
        Cdecl,
        StdCall,
        ThisCall,
        FastCall,
    }
}
