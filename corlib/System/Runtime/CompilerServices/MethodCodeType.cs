namespace System.Runtime.CompilerServices
{
    public enum MethodCodeType
    {
        IL,
        Native,
        OPTIL,
        Runtime,
    }
}
