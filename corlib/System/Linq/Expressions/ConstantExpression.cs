namespace System.Linq.Expressions
{
    public class ConstantExpression : Expression
    {
        internal ConstantExpression(object value, Type type) : base(ExpressionType.Constant, type) => Value = value;

        public object Value { get; }

        public override string ToString() => Value == null ? "null" : Value is string ? "\"" + Value + "\""
            : Value.ToString() == Value.GetType().ToString() ? "value(" + Value + ")" : Value.ToString();

        internal override object Evaluate(Scope scope) => Value;
    }
}
