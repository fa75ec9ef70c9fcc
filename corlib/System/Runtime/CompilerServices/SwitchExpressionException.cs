namespace System.Runtime.CompilerServices
{
    [Serializable]
    public sealed class SwitchExpressionException : InvalidOperationException
    {
        public SwitchExpressionException() : base("No arm of the switch expression fits the value.") { }
        public SwitchExpressionException(object unmatchedValue) : this() => UnmatchedValue = unmatchedValue;

        public object UnmatchedValue { get; }

        public override string Message =>
            UnmatchedValue == null ? base.Message : base.Message + "\nThe value is " + UnmatchedValue + ".";
    }
}
