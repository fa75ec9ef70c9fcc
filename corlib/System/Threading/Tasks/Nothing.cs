namespace System.Threading.Tasks
{
    /// <summary>The result of a task that has none.</summary>
    internal struct Nothing { }
}
