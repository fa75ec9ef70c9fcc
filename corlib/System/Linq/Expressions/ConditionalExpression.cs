namespace System.Linq.Expressions
{
    public class ConditionalExpression : Expression
    {
        internal ConditionalExpression(Expression test, Expression ifTrue, Expression ifFalse, Type type)
            : base(ExpressionType.Conditional, type)
        {
            Test = test;
            IfTrue = ifTrue;
            IfFalse = ifFalse;
        }

        public Expression Test { get; }
        public Expression IfTrue { get; }
        public Expression IfFalse { get; }

        public override string ToString() => "IIF(" + Test + ", " + IfTrue + ", " + IfFalse + ")";

        internal override object Evaluate(Scope scope) =>
            ((bool)Test.Evaluate(scope) ? IfTrue : IfFalse).Evaluate(scope);
    }
}
