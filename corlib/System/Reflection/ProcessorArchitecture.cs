namespace System.Reflection
{
    public enum ProcessorArchitecture
    {
        None,
        MSIL,
        X86,
        IA64,
        Amd64,
        Arm,
    }
}
