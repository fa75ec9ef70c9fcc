namespace System
{
    internal enum SystemFact
    {
        Name,
        Release,
        Host,
        Processor,
    }
}
