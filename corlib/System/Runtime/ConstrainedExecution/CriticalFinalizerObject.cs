namespace System.Runtime.ConstrainedExecution
{
    public abstract class CriticalFinalizerObject { }
}
