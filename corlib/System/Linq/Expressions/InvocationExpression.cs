using System.Collections.ObjectModel;

namespace System.Linq.Expressions
{
    public class InvocationExpression : Expression
    {
        internal InvocationExpression(Expression expression, ReadOnlyCollection<Expression> arguments)
            : base(ExpressionType.Invoke, expression.Type.GetMethod("Invoke").ReturnType)
        {
            Expression = expression;
            Arguments = arguments;
        }

        public Expression Expression { get; }
        public ReadOnlyCollection<Expression> Arguments { get; }

        public override string ToString() => "Invoke(" + Join(Arguments.Prepend(Expression)) + ")";

        internal override object Evaluate(Scope scope) =>
            Run(Expression.Type.GetMethod("Invoke"), Expression.Evaluate(scope), EvaluateAll(Arguments, scope));
    }
}
