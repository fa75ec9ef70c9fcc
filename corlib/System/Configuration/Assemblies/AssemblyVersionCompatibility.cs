namespace System.Configuration.Assemblies
{
    public enum AssemblyVersionCompatibility
    {
        SameMachine = 1,
        SameProcess,
        SameDomain,
    }
}
