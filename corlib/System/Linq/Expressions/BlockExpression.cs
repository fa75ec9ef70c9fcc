using System.Collections.ObjectModel;
using System.Reflection;

namespace System.Linq.Expressions
{
    public class BlockExpression : Expression
    {
        internal BlockExpression(ReadOnlyCollection<ParameterExpression> variables,
            ReadOnlyCollection<Expression> expressions)
            : base(ExpressionType.Block, expressions.LastOrDefault()?.Type ?? typeof(void))
        {
            Variables = variables;
            Expressions = expressions;
        }

        public ReadOnlyCollection<ParameterExpression> Variables { get; }
        public ReadOnlyCollection<Expression> Expressions { get; }
        public Expression Result => Expressions.Last();

        public override string ToString() =>
            "{" + string.Concat(Variables.Select(variable => "var " + variable + ";")) + " ... }";

        internal override object Evaluate(Scope scope) => EvaluateAll(Expressions, new Scope(scope, Variables,
            Variables.Select(variable => Coercion.Coerce(null, variable.Type)).ToArray())).LastOrDefault();
    }
}
