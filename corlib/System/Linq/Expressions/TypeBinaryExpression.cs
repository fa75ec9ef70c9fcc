namespace System.Linq.Expressions
{
    public sealed class TypeBinaryExpression : Expression
    {
        internal TypeBinaryExpression(Expression expression, Type type) : base(ExpressionType.TypeIs, typeof(bool))
        {
            Expression = expression;
            TypeOperand = type;
        }

        public Expression Expression { get; }
        public Type TypeOperand { get; }

        public override string ToString() => "(" + Expression + " Is " + TypeOperand.Name + ")";
        internal override object Evaluate(Scope scope) => TypeOperand.IsInstanceOfType(Expression.Evaluate(scope));
    }
}
