namespace System.Reflection
{
    [Flags]
    public enum AssemblyNameFlags
    {
        None = 0,
        PublicKey = 1,
        Retargetable = 0x100,
    }
}
