namespace System.Security.Permissions
{
    public enum SecurityAction
    {
        Demand = 2,
        Assert,
        Deny,
        PermitOnly,
        LinkDemand,
        InheritanceDemand,
        RequestMinimum,
        RequestOptional,
        RequestRefuse,
    }
}
